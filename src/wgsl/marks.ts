import type { KernelText } from './text.ts';

/** What a kernel's comments say about how to show it. Places are offsets in its code. */
export interface Marks {
  phaseAt(offset: number, functionStart: number): string | undefined;
  isMarkedLoop(offset: number): boolean;
  isShown(offset: number): boolean;
}

interface Comment {
  offset: number;
  line: number;
  followsCode: boolean;
  phase?: string;
  /** What comes after the phase label. */
  text: string;
}

const PHASE = /^(\p{Lu}[^\s:]*(?: [^\s:]+){0,2}):(?:\s+|$)/u;

export function readMarks(text: KernelText): Marks {
  const comments = lineComments(text).filter(({ line }) => line > 0);
  const ownLine = new Map(comments.filter((each) => !each.followsCode).map((each) => [each.line, each]));
  const phases = [...ownLine.values()].filter(({ phase }) => phase);
  const endedLines = new Set(comments.filter((each) => each.followsCode).map(({ line }) => line));
  return {
    phaseAt: (offset, functionStart) =>
      phases.findLast((comment) => comment.offset > functionStart && comment.offset < offset)?.phase,
    isShown: (offset) => endedLines.has(text.locate(offset).line),
    isMarkedLoop(offset) {
      const lineStart = text.code.lastIndexOf('\n', offset) + 1;
      if (text.code.slice(lineStart, offset).trim() !== '') return false;
      for (let line = text.locate(offset).line - 1; ownLine.has(line); line--) {
        if (ownLine.get(line)?.text.startsWith('Each ')) return true;
      }
      return false;
    },
  };
}

function lineComments({ code, locate }: KernelText): Comment[] {
  const comments: Comment[] = [];
  const outside = /\/\/(.*)|\/\*/g;
  const inside = /\/\*|\*\//g;
  for (let match = outside.exec(code); match; match = outside.exec(code)) {
    if (match[0] === '/*') {
      inside.lastIndex = outside.lastIndex;
      for (let depth = 1; depth > 0;) depth += inside.exec(code)?.[0] === '/*' ? 1 : -1;
      outside.lastIndex = inside.lastIndex || code.length;
      continue;
    }
    const offset = match.index;
    const words = match[1].trim();
    comments.push({
      offset,
      line: locate(offset).line,
      followsCode: code.slice(code.lastIndexOf('\n', offset) + 1, offset).trim() !== '',
      phase: PHASE.exec(words)?.[1],
      text: words.replace(PHASE, ''),
    });
  }
  return comments;
}
