import { get, set } from 'idb-keyval';
import type { Input } from '../../topics/model.ts';
import type { Source } from '../../topics/topic.ts';

/** An input that is too large for an address. It stays in this browser, and the address holds its id. */
export interface StoredInput {
  version: 1;
  /** Where it came from, such as `weather.csv: precipitation`. */
  label: string;
  input: Input;
}

// Also kept here, so that the app works on where storage is full or blocked.
const atHand = new Map<string, StoredInput>();

export function storeInput(label: string, input: Input): Source {
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((word) => word.toString(36)).join('');
  const stored: StoredInput = { version: 1, label, input };
  atHand.set(id, stored);
  void (async () => set(`input ${id}`, stored))().catch(() => undefined);
  return { kind: 'stored', id };
}

export async function fetchInput(id: string): Promise<StoredInput> {
  const stored =
    atHand.get(id) ?? (await (async () => get<StoredInput>(`input ${id}`))().catch(() => undefined));
  if (stored?.version !== 1) {
    throw new Error(
      'Its data was too large for a link, and is not kept in this browser. Open the file again.',
    );
  }
  atHand.set(id, stored);
  return stored;
}
