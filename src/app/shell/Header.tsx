import type { ReactNode } from 'react';
import { useNavigation } from '../place/navigation.ts';
import { HeaderActions } from './HeaderActions.tsx';
import { tabs } from './routes.ts';

export function Header(): ReactNode {
  const { route, lastAddresses } = useNavigation();
  return (
    <header className="header">
      <h1>Upsweep</h1>
      <nav aria-label="Topics">
        {tabs.map(([id, title]) => (
          <a key={id} href={lastAddresses[id] ?? `#/${id}`} aria-current={id === route ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <HeaderActions />
    </header>
  );
}
