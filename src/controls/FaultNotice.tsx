import type { ReactNode } from 'react';

/** An error, which a screen reader announces at once. */
export function FaultNotice({ children }: { children: ReactNode }): ReactNode {
  return (
    <p role="alert" className="notice fault">
      {children}
    </p>
  );
}
