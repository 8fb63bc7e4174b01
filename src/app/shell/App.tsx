import { createElement, type ReactNode, Suspense, useEffect } from 'react';
import { mainWorkbench, useNavigation } from '../place/navigation.ts';
import { WorkbenchContext } from '../workbench/context.ts';
import { Workbench } from '../workbench/Workbench.tsx';
import { Guard } from './Guard.tsx';
import { Header } from './Header.tsx';
import { pageOf, titleOf } from './routes.ts';

export function App(): ReactNode {
  const { route, linkFault } = useNavigation();
  useEffect(() => {
    document.title = [titleOf(route), 'Upsweep'].filter(Boolean).join(' · ');
  }, [route]);

  return (
    <WorkbenchContext value={mainWorkbench}>
      <Header />
      <main className="page">
        {linkFault && (
          <p role="alert" className="notice fault">
            {linkFault}
          </p>
        )}
        <Guard name="This page" retryOn={route}>
          <Suspense>{createElement(pageOf(route) ?? Workbench)}</Suspense>
        </Guard>
      </main>
    </WorkbenchContext>
  );
}
