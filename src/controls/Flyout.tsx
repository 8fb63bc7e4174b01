import type { ReactNode } from 'react';
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';

interface FlyoutProps {
  /** Names the panel. It is also the button's text, unless `summary` is given. */
  label: string;
  summary?: string;
  className?: string;
  children: ReactNode | ((close: () => void) => ReactNode);
}

/** A button that opens a small panel of controls. */
export function Flyout({ label, summary, className = 'button', children }: FlyoutProps): ReactNode {
  return (
    <DialogTrigger>
      <Button className={`${className} opens`} aria-label={summary && `${label}: ${summary}`}>
        {summary ?? label}
      </Button>
      <Popover className="popover" placement="bottom start">
        <Dialog className="form" aria-label={label}>
          {({ close }) => (typeof children === 'function' ? children(close) : children)}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
