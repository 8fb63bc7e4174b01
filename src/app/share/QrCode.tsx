import type { ReactNode } from 'react';
import { encode } from 'uqr';

/** A code holds 2,953 bytes, but past this its squares are too small to read from a screen. */
const MOST_BYTES = 1700;

export function QrCode({ link }: { link: string }): ReactNode {
  if (new Blob([link]).size > MOST_BYTES) return <p className="note">This link is too long for a QR code.</p>;
  const { data, size } = encode(link, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  // Dark on light in both themes, since many scanners read no other.
  return (
    <svg className="qr-code" role="img" aria-label="QR code of the link" viewBox={`0 0 ${size} ${size}`}>
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join('')} fill="#000" shapeRendering="crispEdges" />
    </svg>
  );
}
