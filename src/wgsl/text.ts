import type { Kernel } from '../trace/program.ts';
import { errorAt, NOWHERE, type Position } from './errors.ts';
import { formatCount, LIMITS } from './limits.ts';

/** A kernel's prelude and source as the one module that is compiled. */
export interface KernelText {
  code: string;
  /** Where an offset of `code` lies in the source that the user sees. */
  locate(offset: number): Position;
}

const DIRECTIVE = /^[ \t]*(enable|requires|diagnostic)\b/m;

export function joinKernel({ source, prelude }: Kernel): KernelText {
  const bytes = new TextEncoder().encode(source).length;
  if (bytes > LIMITS.sourceBytes) {
    const message = `The kernel has ${formatCount(bytes)} bytes, and the limit is ${LIMITS.sourceBytes / 1024} KB.`;
    throw errorAt('unsupported', NOWHERE, message);
  }
  // With the prelude first, a clash of names or a missing brace is reported in the source.
  // Directives, though, must come before every declaration.
  const sourceFirst = DIRECTIVE.test(source);
  const start = sourceFirst ? 0 : prelude.length + 1;
  const lineStarts = [0, ...Array.from(source.matchAll(/\n/g), (match) => match.index + 1)];
  return {
    code: sourceFirst ? `${source}\n${prelude}` : `${prelude}\n${source}`,
    locate(offset) {
      const inSource = offset - start;
      if (inSource < 0 || inSource > source.length) return NOWHERE;
      const line = lineStarts.findLastIndex((lineStart) => lineStart <= inSource);
      return { line: line + 1, column: inSource - lineStarts[line] + 1 };
    },
  };
}
