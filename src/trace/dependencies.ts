import type { Source, Version } from './cells.ts';
import type { Replay } from './replay.ts';
import type { DependencyKind } from './trace.ts';

const STRONGEST_FIRST: DependencyKind[] = ['value', 'address', 'condition'];

/**
 * The cells that a write rests on, found by walking back through its thread's locals and calls.
 * A path is as weak as its weakest link, and a cell reached in several ways counts by the strongest.
 */
export function findSources(version: Version, replay: Replay): Source[] {
  const { record, event: start } = version.writer!;
  const sources = new Map<Version, DependencyKind>();
  const visited = new Set<number>();
  const waiting = STRONGEST_FIRST.map((kind) => record.events[start].uses[kind].slice());
  replay.saw[start]?.forEach((before) => sources.set(before, 'value'));

  STRONGEST_FIRST.forEach((kind, strength) => {
    // Depth first, so that an operand which came through a local keeps its place in the expression.
    const stack = waiting[strength].reverse();
    while (stack.length > 0) {
      const position = stack.pop()!;
      if (visited.has(position)) continue;
      visited.add(position);
      const written = replay.wrote[position];
      const cells = written ?? replay.saw[position];
      if (cells) for (const cell of cells) if (!sources.has(cell)) sources.set(cell, kind);
      // A shown local or an atomic has a cell, and so arrows, of its own.
      if (written) continue;
      const { value, address, condition } = record.events[position].uses;
      follow(value, 0);
      follow(address, 1);
      follow(condition, 2);
    }

    function follow(uses: number[], linkStrength: number): void {
      if (linkStrength > strength) for (const use of uses) waiting[linkStrength].push(use);
      else for (let i = uses.length - 1; i >= 0; i--) stack.push(uses[i]);
    }
  });
  return Array.from(sources, ([source, kind]) => ({ version: source, kind }));
}

/** Every version whose value reached this one, with the addresses and conditions that steered it. */
export function lineageOf(version: Version, sourcesOf: (version: Version) => Source[]): Lineage {
  const carriers = new Set([version]);
  const cells = new Set([version]);
  for (const carrier of carriers) {
    for (const source of sourcesOf(carrier)) {
      cells.add(source.version);
      if (source.kind === 'value') carriers.add(source.version);
    }
  }
  return { carriers, cells };
}

export interface Lineage {
  /** The version itself, and all that its value was made from. */
  carriers: Set<Version>;
  /** The carriers, and the cells that decided where or whether they were written. */
  cells: Set<Version>;
}
