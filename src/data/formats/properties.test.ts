import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readCell } from './cell.ts';
import * as formats from './index.ts';

const { AmbiguousError, FormatError, parseGraph, parseValues, readGraph, readTable, toValues, typeOf } =
  formats;
const check = (property, numRuns) => fc.assert(property, { seed: 7, numRuns });
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

const sizes = { minLength: 1, maxLength: 40 };
const arrays = fc.oneof(
  fc.uint32Array(sizes),
  fc.int32Array(sizes),
  fc.float32Array(sizes),
  // Three digits are where commas and dots could be taken for thousands.
  fc.uint32Array({ ...sizes, max: 999 }),
  fc.array(fc.nat(999_999), sizes).map((numbers) => Float32Array.from(numbers, (number) => number / 1000)),
);

test('each writer is read back bit for bit', () =>
  check(
    fc.asyncProperty(arrays, async (values) => {
      const result = { name: 'result', values };
      const index = { name: 'index', values: Uint32Array.from(values.keys()) };
      const files = [
        formats.writeCsv([result]),
        formats.writeCsv([index, result]),
        formats.writeJson([index, result]),
        formats.writeNpy(values),
      ];
      const readings = [parseValues(formats.pythonLiteral(values)), parseValues(formats.cLiteral(values))];
      for (const file of files) readings.push((await readTable(file)).columns.at(-1).values);
      for (const numbers of readings) expect(toValues(numbers, typeOf(values)).values).toEqual(values);
    }),
    300,
  ));

test('a short decimal is read as Number reads it', () =>
  check(
    fc.property(fc.stringMatching(/^-?\d{1,9}(\.\d{1,9})?$/), (text) => {
      expect(readCell(text).value).toBe(Number(text));
    }),
    2000,
  ));

const ways = fc.record({
  delimiter: fc.constantFrom(',', ', ', ';', '\t', '|', ' '),
  locale: fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH'),
  useGrouping: fc.boolean(),
  quoteAll: fc.boolean(),
  end: fc.constantFrom('\n', '\r\n', '\r'),
  top: fc.constantFrom('', '\ufeff', 'Report for 2024\n\n', '# made by a script\n'),
  hasHeader: fc.boolean(),
  hasText: fc.boolean(),
  hasGap: fc.boolean(),
});
const amounts = fc.oneof(
  fc.integer({ min: -20, max: 999 }),
  fc.nat(5_000_000),
  fc.integer({ min: -2e6, max: 2e6 }).map((n) => n / 1000),
  fc.nat(9999).map((n) => n / 10),
);
const tables = fc
  .integer({ min: 1, max: 3 })
  .chain((width) =>
    fc.array(fc.array(amounts, { minLength: width, maxLength: width }), { minLength: 2, maxLength: 8 }),
  );

function save(rows, { delimiter, locale, useGrouping, quoteAll, end, top, hasHeader, hasText, hasGap }) {
  const format = new Intl.NumberFormat(locale, { useGrouping });
  const lines = rows.map((row, i) => [
    ...(hasText ? [['Ann Lee', 'Bo, Jr', 'Cy'][i % 3]] : []),
    ...row.map(format.format),
  ]);
  if (hasHeader) lines.unshift(lines[0].map((_, column) => 'wxyz'[column]));
  const quoted = (cell) => (quoteAll || cell.includes(delimiter[0]) ? `"${cell}"` : cell);
  const texts = lines.map((cells) => cells.map(quoted).join(delimiter));
  if (hasGap) texts.splice(-1, 0, '');
  return top + texts.join(end) + end;
}

/** Every reading that answering the questions can lead to. */
async function readings(file, reading = {}, depth = 0) {
  try {
    return [(await readTable(file, reading)).columns.map(({ values }) => [...values])];
  } catch (error) {
    if (depth === 0 && !(error instanceof AmbiguousError)) throw error;
    expect(depth).toBeLessThan(4);
    const next = (error.choices ?? []).map((choice) =>
      readings(file, { ...reading, ...choice.reading }, depth + 1),
    );
    return (await Promise.all(next)).flat();
  }
}

test('a table saved in any way gives its values, or a choice that does', () =>
  check(
    fc.asyncProperty(tables, ways, async (rows, way) => {
      const text = save(rows, way);
      // With no comma or second dot in sight, 1.234 is a decimal: the one guess that the reader makes.
      fc.pre(
        way.locale !== 'de-DE' ||
          !way.useGrouping ||
          way.delimiter === ';' ||
          /\d\.\d{3}[.,]\d/.test(save(rows, { ...way, delimiter: '\t' })),
      );
      expect(await readings(new Blob([text])), JSON.stringify(text)).toContainEqual(
        rows[0].map((_, column) => rows.map((row) => row[column])),
      );
    }),
    600,
  ));

const npy = await bytesOf(formats.writeNpy(Float32Array.of(1.5, 2, 3, 4, 5, 6), [2, 3]));
const npz = zipSync({ 'a.npy': npy }, { mtime: '2020-01-01' });
const list = 'const int a[2][2] = {{1, 2}, {30, -4}}';
const samples = [
  npy,
  npz,
  ...[
    list,
    'Title\n\nname;a;b\n"x; y";1,5;2\nz;1.000,25;NA\nTotal;3;4\n',
    '# a b\n1 2\n3 4\n',
    '{"data": [{"a": 1, "p": [[1, 2]]}, {"a": null, "p": [[3, 4]]}], "n": {"x": [NaN]}}',
    'x =\n Columns 1 through 2\n 1 2\n Column 3\n 3',
    '4\n2\nA B 1.5\nB C 2\n',
    'from,to,weight\n0,1,2\n1,2,3\n',
    'p sp 3 2\na 1 2 5\na 2 3 6\n',
    '%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 5\n2 3 6\n',
    '{"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": "a", "target": "b", "weight": 2}]}',
  ].map((text) => new TextEncoder().encode(text)),
];
const strayByte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('\n\t ,;."[]{}()-#09e')));
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.array(strayByte, { maxLength: 2 })), {
  maxLength: 4,
});

function garble(sample, changes) {
  const bytes = [...sample];
  for (const [at, removed, added] of changes)
    bytes.splice(
      at % bytes.length,
      sample[0] === 0x50 || sample[0] === 0x93 ? added.length : removed,
      ...added,
    );
  return Uint8Array.from(bytes);
}

/** The result, or undefined for a refusal. Any other error fails the test. */
async function orRefusal(read) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
  }
}

test('cut and garbled input gives a sound result or a FormatError', () =>
  check(
    fc.asyncProperty(fc.constantFrom(...samples), edits, fc.nat(300), async (sample, changes, length) => {
      const file = new Blob([garble(sample, changes).subarray(0, length)]);
      const text = await file.text();
      await orRefusal(() => parseValues(text));
      for (const { values, missing, shape } of (await orRefusal(() => readTable(file)))?.columns ?? []) {
        expect(missing.every((row) => Number.isNaN(values[row]))).toBe(true);
        if (shape) expect(shape.reduce((total, size) => total * size, 1)).toBe(values.length);
      }
      for (const graph of [await orRefusal(() => readGraph(file)), await orRefusal(() => parseGraph(text))]) {
        if (!graph) continue;
        expect([graph.to.length, graph.weights.length]).toEqual([graph.from.length, graph.from.length]);
        expect([...graph.from, ...graph.to].every((vertex) => vertex < graph.vertices)).toBe(true);
      }
    }),
    2500,
  ));

test('a garbled archive never gives other values', () =>
  check(
    fc.asyncProperty(edits, async (changes) => {
      const table = await orRefusal(() =>
        readTable(new Blob([npz.slice(0, 4), garble(npz, changes).slice(4)])),
      );
      if (table) expect([...table.columns[0].values]).toEqual([1.5, 2, 3, 4, 5, 6]);
    }),
    300,
  ));

test('what marks its own end is refused wherever it is cut', async () => {
  for (const bytes of [npy, npz, Buffer.from('{"a": [10, 20]}'), Buffer.from('[10, 20]')]) {
    for (let length = 0; length < bytes.length; length++) {
      await expect(readTable(new Blob([bytes.subarray(0, length)]))).rejects.toThrow(FormatError);
    }
  }
  for (let length = 1; length < list.length; length++) {
    expect(() => parseValues(list.slice(0, length)), list.slice(0, length)).toThrow(FormatError);
  }
});
