import { type ReactNode, useState } from 'react';
import { Flyout } from '../../controls/Flyout.tsx';
import { NumberBox } from '../../controls/NumberBox.tsx';
import { Select } from '../../controls/Select.tsx';
import { graphSampleName, type GraphSpec, MOST_GENERATED_VERTICES } from '../../data/generate-graph.ts';
import { SeedActions } from './SeedActions.tsx';

const KINDS: Record<GraphSpec['kind'], string> = { geometric: 'Geometric', grid: 'Grid', random: 'Random' };

export function GenerateGraphMenu({ onGenerate }: { onGenerate(sampleName: string): void }): ReactNode {
  const [spec, setSpec] = useState<GraphSpec>({ kind: 'geometric', vertices: 20, seed: 1 });
  const edit = (patch: Partial<GraphSpec>): void => setSpec({ ...spec, ...patch });
  const submit = (seed: number): void => {
    edit({ seed });
    onGenerate(graphSampleName({ ...spec, seed }));
  };
  return (
    <Flyout label="Generate">
      {(close) => (
        <>
          <Select
            label="Graph"
            value={spec.kind}
            choices={KINDS}
            onChange={(kind) => edit({ kind: kind as GraphSpec['kind'] })}
          />
          <NumberBox
            label="Vertices"
            value={spec.vertices}
            min={2}
            max={MOST_GENERATED_VERTICES}
            whole
            onChange={(vertices) => edit({ vertices })}
          />
          <SeedActions seed={spec.seed} onSeed={(seed) => edit({ seed })} onSubmit={submit} close={close} />
        </>
      )}
    </Flyout>
  );
}
