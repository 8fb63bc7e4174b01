import type { ReactNode } from 'react';
import { useRegisterSW } from 'virtual:pwa-register/react';

/** Keeps the app for use offline. A new release waits for a click, so it never interrupts a lecture. */
export function UpdateNotice(): ReactNode {
  const { needRefresh, updateServiceWorker } = useRegisterSW();
  const [isReady, setReady] = needRefresh;
  if (!isReady) return null;
  return (
    <p className="notice update-notice">
      A new version of Upsweep is ready. Your data, edits and place are kept.
      <button className="button small" onClick={() => void updateServiceWorker()}>
        Update
      </button>
      <button className="button small" onClick={() => setReady(false)}>
        Later
      </button>
    </p>
  );
}
