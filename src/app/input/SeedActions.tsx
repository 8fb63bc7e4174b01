import type { ReactNode } from 'react';
import { NumberBox } from '../../controls/NumberBox.tsx';

interface SeedActionsProps {
  seed: number;
  onSeed(seed: number): void;
  onSubmit(seed: number): void;
  close(): void;
}

/** The foot of a generator's menu. */
export function SeedActions({ seed, onSeed, onSubmit, close }: SeedActionsProps): ReactNode {
  return (
    <>
      <NumberBox label="Seed" value={seed} min={0} max={2 ** 31} whole onChange={onSeed} />
      <div className="generate-actions">
        <button
          className="button primary"
          onClick={() => {
            onSubmit(seed);
            close();
          }}
        >
          Use these
        </button>
        <button className="button" onClick={() => onSubmit(seed + 1)}>
          Try next seed
        </button>
      </div>
    </>
  );
}
