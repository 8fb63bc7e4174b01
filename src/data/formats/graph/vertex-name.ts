import type { Graph } from '../types.ts';

/** What the user's file calls a vertex. */
export function vertexName({ names, base }: Pick<Graph, 'names' | 'base'>, vertex: number): string {
  return names?.[vertex] ?? String(vertex + base);
}
