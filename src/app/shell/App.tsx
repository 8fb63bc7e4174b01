import { createElement, type ReactNode, Suspense, useEffect, useLayoutEffect } from 'react';
import { FaultNotice } from '../../controls/FaultNotice.tsx';
import { mainWorkbench, useNavigation } from '../place/navigation.ts';
import { useWorkbench, WorkbenchContext } from '../workbench/context.ts';
import { Workbench } from '../workbench/Workbench.tsx';
import { BareHeader } from './BareHeader.tsx';
import { theme, useDisplay } from './display.ts';
import { Guard } from './Guard.tsx';
import { Header } from './Header.tsx';
import { pageOf, titleOf } from './routes.ts';
import { StorageNotice } from './StorageNotice.tsx';
import { UpdateNotice } from './UpdateNotice.tsx';

export function App(): ReactNode {
  const { route, linkFault } = useNavigation();
  const { bare, showsCode } = useDisplay();
  const page = pageOf(route);
  const colours = theme.useValue();
  useLayoutEffect(() => {
    Object.assign(document.documentElement.dataset, { theme: colours, view: bare ?? 'full', showsCode });
  }, [colours, bare, showsCode]);
  useEffect(() => {
    document.title = [titleOf(route), 'Upsweep'].filter(Boolean).join(' · ');
  }, [route]);

  return (
    <WorkbenchContext value={mainWorkbench}>
      {bare ? <BareHeader /> : <Header />}
      <main className="page">
        <UpdateNotice />
        <StorageNotice />
        {linkFault && <FaultNotice>{linkFault}</FaultNotice>}
        <Guard name="This page" retryOn={route}>
          <Suspense>{page ? createElement(page) : <TopicPage route={route} />}</Suspense>
        </Guard>
      </main>
    </WorkbenchContext>
  );
}

/** While a topic is being fetched, the last one must not stand under its name. */
function TopicPage({ route }: { route: string }): ReactNode {
  const isOpen = useWorkbench(({ topic }) => topic?.id === route);
  return isOpen && <Workbench />;
}
