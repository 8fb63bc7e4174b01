import { lazy, type ReactNode, startTransition, Suspense, useRef, useState } from 'react';

const Overlay = lazy(async () => ({ default: (await import('./Overlay.tsx')).Overlay }));

export interface MenuEntry {
  title: string;
  act(): void;
}

interface FlyoutProps {
  /** Names the panel. It is also the button's text, unless `summary` is given. */
  label: string;
  summary?: string;
  className?: string;
  isDisabled?: boolean;
  /** Makes it a menu. */
  items?: MenuEntry[];
  children?: ReactNode | ((close: () => void) => ReactNode);
}

/** A button that opens a menu, or a small panel of controls. Those are fetched on first use. */
export function Flyout(props: FlyoutProps): ReactNode {
  const { label, summary, className = 'button', isDisabled, items, children } = props;
  const trigger = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <button
        ref={trigger}
        type="button"
        className={`${className} opens`}
        disabled={isDisabled}
        aria-label={summary && `${label}: ${summary}`}
        aria-haspopup={items ? 'menu' : 'dialog'}
        aria-expanded={isOpen}
        // Outside a transition, React holds back what has just been fetched for 300 ms.
        onClick={() => startTransition(() => setOpen(true))}
      >
        {summary ?? label}
      </button>
      <Suspense>
        {isOpen && (
          <Overlay label={label} trigger={trigger} items={items} onClose={close}>
            {typeof children === 'function' ? children(close) : children}
          </Overlay>
        )}
      </Suspense>
    </>
  );
}
