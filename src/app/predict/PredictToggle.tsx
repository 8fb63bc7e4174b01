import type { ReactNode } from 'react';
import { withExtras } from '../run/schedule.ts';
import { useWorkbench, useWorkbenchStore } from '../workbench/context.ts';

export function PredictToggle(): ReactNode {
  const store = useWorkbenchStore();
  const isOn = useWorkbench(({ place }) => place?.extras.predict !== undefined);

  function toggle(): void {
    const { place, change } = store.getState();
    if (place)
      change(
        { extras: withExtras(place.extras, { predict: isOn ? undefined : 'on', versus: undefined }) },
        true,
      );
  }
  return (
    <button className="button toggle" aria-pressed={isOn} onClick={toggle}>
      Predict
    </button>
  );
}
