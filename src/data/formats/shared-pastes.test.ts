import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FormatError, parseValues } from './values.ts';

const path = new URL('../../../../shared/cases/pastes.json', import.meta.url);

test.skipIf(!existsSync(path))('reads or refuses each outside paste as labelled', () => {
  for (const { id, text, expected } of JSON.parse(readFileSync(path, 'utf8'))) {
    if (expected.refuse) expect.soft(() => parseValues(text), id).toThrow(FormatError);
    else expect.soft([...parseValues(text)], id).toEqual(expected.map(Number));
  }
});
