import type { ReactNode } from 'react';
import { Flyout } from '../../controls/Flyout.tsx';
import type { Origin } from '../../trace/program.ts';
import { useDevice } from '../run/device.ts';
import { isByHand, withExtras } from '../run/schedule.ts';
import { useWorkbench, useWorkbenchStore } from './context.ts';
import './origin.css';

export const ORIGIN_WORDING: Record<Origin, string> = {
  gpu: 'Recorded on your GPU',
  software: 'Recorded on a software adapter',
  simulator: 'Simulated on the CPU',
};

/** Says where the trace on screen came from, and switches between WebGPU and the simulator. */
export function OriginBadge(): ReactNode {
  const store = useWorkbenchStore();
  const run = useWorkbench((state) => state.run);
  const hasNoChoice = useDevice((state) => state.missing !== undefined);
  if (!run) return null;

  const { origin } = run.scene.timeline.trace;
  const label = isByHand(run.place.extras.schedule)
    ? 'Simulated: you pick the order'
    : ORIGIN_WORDING[origin];
  if (hasNoChoice) return <span className={`origin ${origin}`}>{label}</span>;

  function switchTo(changes: Record<string, string | undefined>): void {
    const { place, change } = store.getState();
    change({ extras: withExtras(place!.extras, changes) }, true);
  }
  return (
    <Flyout
      label={label}
      className={`origin ${origin}`}
      items={[
        { title: 'Record on WebGPU', act: () => switchTo({ executor: undefined, schedule: undefined }) },
        { title: 'Simulate on the CPU', act: () => switchTo({ executor: 'simulator' }) },
      ]}
    />
  );
}
