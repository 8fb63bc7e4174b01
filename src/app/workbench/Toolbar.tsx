import type { ReactNode } from 'react';
import { MenuButton } from '../../controls/MenuButton.tsx';
import { InputBar } from '../input/InputBar.tsx';
import { type Place, placeOfPreset } from '../place/place.ts';
import { AlgorithmPicker } from './AlgorithmPicker.tsx';
import { useWorkbench } from './context.ts';
import { OptionsMenu } from './OptionsMenu.tsx';

/** What belongs to one algorithm on one input, and goes when another is chosen. */
const FRESH_START: Partial<Place> = { step: 0, kernel: undefined };

export function Toolbar(): ReactNode {
  const topic = useWorkbench((state) => state.topic);
  const place = useWorkbench((state) => state.place);
  const change = useWorkbench((state) => state.change);
  if (!topic || !place) return <div className="toolbar" />;

  return (
    <div className="toolbar">
      <AlgorithmPicker
        algorithms={topic.algorithms}
        chosen={place.algorithm}
        onPick={(algorithm) => algorithm !== place.algorithm && change({ ...FRESH_START, algorithm }, true)}
      />
      <OptionsMenu topic={topic} place={place} onChange={(options) => change({ options }, true)} />
      <MenuButton
        label="Examples"
        items={topic.presets.map((preset) => ({
          title: preset.title,
          act: () =>
            change({ ...FRESH_START, window: undefined, ...placeOfPreset(topic, preset, place) }, true),
        }))}
      />
      <InputBar topic={topic} place={place} />
    </div>
  );
}
