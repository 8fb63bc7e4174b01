import * as v from 'valibot';
import { createStore, useStore } from 'zustand';

export interface Stored<Value> {
  read(): Value;
  /** False if the browser would not keep it. It then lasts until the page is left. */
  write(value: Value): boolean;
  /** A hook: the value, as it changes in this tab. */
  useValue(): Value;
}

/**
 * One value in localStorage. What is damaged, or of another version, reads as `initial`.
 * @example const theme = stored('theme', 1, v.picklist(['light', 'dark']), 'light');
 */
export function stored<Value>(
  name: string,
  version: number,
  schema: v.GenericSchema<unknown, Value>,
  initial: Value,
): Stored<Value> {
  // With the version in the key, no release overwrites what another wrote.
  const key = `upsweep.${name}.v${version}`;
  let isKept = true;

  function load(): Value {
    try {
      return v.parse(schema, JSON.parse(localStorage.getItem(key) ?? ''));
    } catch {
      return initial;
    }
  }

  const latest = createStore(() => ({ value: load() }));
  return {
    // Read afresh, so that a change made from this value does not undo another tab's.
    read: () => (isKept ? load() : latest.getState().value),
    write(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
        isKept = true;
      } catch {
        isKept = false;
      }
      latest.setState({ value });
      return isKept;
    },
    useValue: () => useStore(latest).value,
  };
}
