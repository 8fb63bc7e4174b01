import type { ReactNode, RefObject } from 'react';
import { Menu, MenuItem, Popover } from 'react-aria-components';
import type { MenuEntry } from './Flyout.tsx';

interface OverlayProps {
  label: string;
  trigger: RefObject<HTMLElement | null>;
  items?: MenuEntry[];
  children: ReactNode;
  onClose(): void;
}

/** What a `Flyout` opens. */
export function Overlay({ label, trigger, items, children, onClose }: OverlayProps): ReactNode {
  return (
    <Popover
      className="popover"
      placement="bottom start"
      aria-label={label}
      triggerRef={trigger}
      isOpen
      onOpenChange={onClose}
    >
      {items ? (
        <Menu className="menu" aria-label={label} autoFocus="first" onClose={onClose}>
          {items.map(({ title, act }) => (
            <MenuItem key={title} className="menu-item" onAction={act}>
              {title}
            </MenuItem>
          ))}
        </Menu>
      ) : (
        <div className="form">{children}</div>
      )}
    </Popover>
  );
}
