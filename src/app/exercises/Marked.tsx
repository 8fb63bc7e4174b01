import type { ReactNode } from 'react';

/** Text in which backquotes mark code. */
export function Marked({ text }: { text: string }): ReactNode {
  return text.split('`').map((part, i) => (i % 2 === 1 ? <code key={i}>{part}</code> : part));
}
