import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { Run } from '../run/run.ts';
import { CodePanel } from './CodePanel.tsx';
import './panels.css';
import { ResultPanel } from './ResultPanel.tsx';
import { ThreadsPanel } from './ThreadsPanel.tsx';

export function SidePanel({ run }: { run: Run }): ReactNode {
  return (
    <Tabs className="card side-panel">
      <div className="side-bar">
        <TabList className="tabs" aria-label="Details">
          <Tab id="code">{run.scene.timeline.trace.kernel.name}</Tab>
          <Tab id="threads">Threads</Tab>
          <Tab id="result">Result</Tab>
        </TabList>
      </div>
      <TabPanel id="code" className="tab-panel">
        <CodePanel run={run} />
      </TabPanel>
      <TabPanel id="threads" className="tab-panel">
        <ThreadsPanel run={run} />
      </TabPanel>
      <TabPanel id="result" className="tab-panel">
        <ResultPanel run={run} />
      </TabPanel>
    </Tabs>
  );
}
