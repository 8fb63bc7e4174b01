import type { ReactNode } from 'react';

interface ZoomButtonsProps {
  /** How much one click magnifies. */
  factor: number;
  isWidest: boolean;
  onZoom(factor: number): void;
}

/** The keyboard's way to zoom an overview. */
export function ZoomButtons({ factor, isWidest, onZoom }: ZoomButtonsProps): ReactNode {
  return (
    <>
      <button
        className="button small"
        aria-label="Widen the overview"
        disabled={isWidest}
        onClick={() => onZoom(1 / factor)}
      >
        −
      </button>
      <button className="button small" aria-label="Magnify the overview" onClick={() => onZoom(factor)}>
        +
      </button>
    </>
  );
}
