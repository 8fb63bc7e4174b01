import { lazy, type ReactNode, Suspense, useState } from 'react';
import { type Key, Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { flushTyping } from '../editor/typing.ts';
import type { Run } from '../run/run.ts';
import { Guard } from '../shell/Guard.tsx';
import { useWorkbench, useWorkbenchStore } from '../workbench/context.ts';
import { CodePanel } from './CodePanel.tsx';
import './panels.css';
import { ThreadsPanel } from './ThreadsPanel.tsx';

const Editor = lazy(async () => ({ default: (await import('../editor/Editor.tsx')).Editor }));
const ResultPanel = lazy(async () => ({ default: (await import('./ResultPanel.tsx')).ResultPanel }));

export function SidePanel({ run }: { run: Run }): ReactNode {
  const store = useWorkbenchStore();
  const [tab, setTab] = useState<Key>('code');
  const [wantsEditor, setWantsEditor] = useState(false);
  const isCurrent = useWorkbench(({ place }) => place!.algorithm === run.place.algorithm);
  const isHeld = run.held?.kernel !== undefined;
  const isEditing = (wantsEditor || !!run.algorithm.scaffold) && isCurrent && !isHeld;

  function toggleEditor(): void {
    flushTyping(store);
    setWantsEditor(!wantsEditor);
    setTab('code');
  }

  return (
    <Tabs className="card side-panel" selectedKey={tab} onSelectionChange={setTab}>
      <div className="side-bar">
        <TabList className="tabs" aria-label="Details">
          <Tab id="code">{run.scene.timeline.trace.kernel.name}</Tab>
          <Tab id="threads">Threads</Tab>
          <Tab id="result">Result</Tab>
        </TabList>
        {!run.algorithm.scaffold && (
          <button className="button small" disabled={isHeld} onClick={toggleEditor}>
            {wantsEditor ? 'Done' : 'Edit'}
          </button>
        )}
      </div>
      <TabPanel id="code" className="tab-panel" shouldForceMount={isEditing}>
        {isEditing ? (
          <Guard name="The editor" retryOn={run}>
            <Suspense fallback={<CodePanel run={run} />}>
              <Editor key={run.place.algorithm} run={run} />
            </Suspense>
          </Guard>
        ) : (
          <CodePanel run={run} />
        )}
      </TabPanel>
      <TabPanel id="threads" className="tab-panel">
        <ThreadsPanel run={run} />
      </TabPanel>
      <TabPanel id="result" className="tab-panel">
        <Suspense>
          <ResultPanel run={run} />
        </Suspense>
      </TabPanel>
    </Tabs>
  );
}
