import type { ReactNode } from 'react';
import { Button, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';

interface MenuButtonProps {
  label: string;
  className?: string;
  isDisabled?: boolean;
  items: { title: string; act(): void }[];
}

export function MenuButton({ label, className = 'button', isDisabled, items }: MenuButtonProps): ReactNode {
  return (
    <MenuTrigger>
      <Button className={`${className} opens`} isDisabled={isDisabled}>
        {label}
      </Button>
      <Popover className="popover" placement="bottom start">
        <Menu className="menu">
          {items.map(({ title, act }) => (
            <MenuItem key={title} className="menu-item" onAction={act}>
              {title}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
