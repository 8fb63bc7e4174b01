import { type ReactNode, useState } from 'react';
import { Button, DialogTrigger, Popover } from 'react-aria-components';

interface FlyoutProps {
  /** Names the panel. It is also the button's text, unless `summary` is given. */
  label: string;
  summary?: string;
  className?: string;
  children: ReactNode | ((close: () => void) => ReactNode);
}

/** A button that opens a small panel of controls. */
export function Flyout({ label, summary, className = 'button', children }: FlyoutProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <Button className={`${className} opens`} aria-label={summary && `${label}: ${summary}`}>
        {summary ?? label}
      </Button>
      <Popover className="popover" placement="bottom start" aria-label={label}>
        <div className="form">
          {typeof children === 'function' ? children(() => setOpen(false)) : children}
        </div>
      </Popover>
    </DialogTrigger>
  );
}
