import type { Figure } from '../../stage/history/figure.ts';

/** Names the arrays whose values a picture shows as they are. Only those are fair to ask a prediction about. */
export function showing(...names: string[]): () => Figure {
  return () => ({ hides: ({ name }) => !names.includes(name) });
}
