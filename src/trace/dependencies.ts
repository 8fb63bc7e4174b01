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
  const waiting = STRONGEST_FIRST.map((kind) => [...record.events[start].uses[kind]]);
  replay.saw.get(start)?.forEach((before) => sources.set(before, 'value'));

  STRONGEST_FIRST.forEach((kind, strength) => {
    for (const [place, position] of waiting[strength].entries()) {
      if (visited.has(position)) continue;
      visited.add(position);
      const written = replay.wrote.get(position);
      for (const cell of written ?? replay.saw.get(position) ?? []) {
        if (!sources.has(cell)) sources.set(cell, kind);
      }
      // A shown local or an atomic has a cell, and so arrows, of its own.
      if (written) continue;
      STRONGEST_FIRST.forEach((link, linkStrength) => {
        const uses = record.events[position].uses[link];
        // Depth first, so that an operand which came through a local keeps its place in the expression.
        if (linkStrength <= strength) waiting[strength].splice(place + 1, 0, ...uses);
        else waiting[linkStrength].push(...uses);
      });
    }
  });
  return [...sources].map(([source, kind]) => ({ version: source, kind }));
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
