import { describe, expect, test } from 'vitest';
import { readTable, writeRows } from '../index.ts';

const read = (text, options) => readTable(new Blob([text]), options);
const byName = ({ columns }) => Object.fromEntries(columns.map(({ name, values }) => [name, [...values]]));
const ab = { a: [1, 3], b: [2, 4] };

describe('reads', () => {
  test.each([
    '\ufeffa,b\r\n1,2\r3,4\n',
    'a,b\r\r\n1,2\r\r\n3,4',
    'a, b\n1, 2\n3, 4',
    'a,b\n1,2,\n3,4,',
    'a,b,\n1,2\n3,4',
    'sep=;\na;b\n1;2\n3;4',
    '# a b\n1 2\n3 4',
    '| a | b |\n|---|--:|\n| 1 | 2 |\n| 3 | 4 |',
    '```csv\na,b\n1,2\n3,4\n```\n',
    'n, a, b\n"x, y", 1, 2\n"z", 3, 4',
    'a,b,note\n1,2,"two\nlines"\n3,4,"say ""hi"""',
    'c,a,b\n#ff0000,1,2\n#00ff00,3,4',
    'a,b\n１,２\n3,4',
    '"a" "b"\n"x" 1 2\n"y" 3 4',
    '{"a": [1, 3], "b": [2, 4], "width": 9}',
    '{"data": [{"a": 1, "b": "2"}, {"b": 4, "a": 3}]}',
    '{"a": 1, "b": 2}\n{"a": 3, "b": 4}\n',
    '{"a": {"0": 1, "1": 3}, "b": {"0": 2, "1": 4}}',
    '{"columns": ["a", "b"], "index": [0, 1], "data": [[1, 2], [3, 4]]}',
    '[["a", "b"], [1, 2], [3, 4]]',
    '// exported\n[{"a": 1, "b": 2, "at": "x//y,]"}, // first\n{"a": 3, "b": 4,},]',
  ])('%j without a note', async (text) => {
    const table = await read(text);
    expect([byName(table), table.notes]).toEqual([ab, []]);
  });

  test.each([
    ['Title, 2024\na,b\n1,2\n3,4', 'above the data, starting with “Title 2024” on line 1'],
    ['a,b\n1,2 kg\n3,4kg', 'Column “b”: the unit “kg” is left off'],
    ['[{"a": "1 °C", "b": 2}, {"a": "3 °C", "b": 4}]', 'the unit “°C”'],
    ['a,b,c\n1,2,5 km\n3,4,300 m', 'mixes units: “5 km” on line 2 and “300 m” on line 3'],
    ['Title,\n,\na,b\n1,2\n3,4', 'above the data'],
    ['Station,42\nHeight,7\n\na,b\n1,2\n3,4', 'Skipped 2 lines above'],
    ['a,b\nm,s\n1,2\n3,4', '“m s” on line 2'],
    ['a,b\n-,\n1,2\n3,4', 'on line 2'],
    ['a,b\n1,2\n\n,\n3,4', '2 empty lines among the data, starting with line 3'],
    ['a,b\n1,2\na,b\n3,4', 'repeat of the header'],
    ['n,a,b\nx,1,2\ny,3,4\nTotal,4,6', 'below the data, starting with “Total 4 6” on line 4'],
    ['a,b\n1,2\n3,4\n\nMeasured in May', 'below the data'],
  ])('%j and says what it skipped', async (text, note) => {
    const table = await read(text);
    expect([byName(table), table.notes]).toEqual([ab, [expect.stringContaining(note)]]);
  });

  test.each([
    ['1,2,3', { values: [1, 2, 3] }],
    ['1,5;2,5\n3,5;4', { 'Column 1': [1.5, 3.5], 'Column 2': [2.5, 4] }],
    ['0;0,001\n0;1', { 'Column 1': [0, 0], 'Column 2': [0.001, 1] }],
    ['x;0,5;3\ny;2;46,1', { 'Column 2': [0.5, 2], 'Column 3': [3, 46.1] }],
    ['w x\n1 2,5\n3,5 4,5\n6,5 7,5', { w: [1, 3.5, 6.5], x: [2.5, 4.5, 7.5] }],
    ['"7", "8"\n"1,5", "2,5"\n"3,5", "4,5"', { 'Column 1': [7, 1.5, 3.5], 'Column 2': [8, 2.5, 4.5] }],
    ['day,v\n1 Jan,5\n2 Jan,6', { v: [5, 6] }],
    ['name,mass\nx,5 kg\ny,6 kg', { mass: [5, 6] }],
    ['v\n1,5\n2,25', { v: [1.5, 2.25] }],
    ['v,\n1.5,\n2,', { v: [1.5, 2] }],
    ['v\n"1,234"\n"5,678.5"', { v: [1234, 5678.5] }],
    ['v\n1 234\n12 000', { v: [1234, 12_000] }],
    ['a;b\n1.234;2,5\n5.678;3', { a: [1234, 5678], b: [2.5, 3] }],
    ['name value\nx 1,5\ny 2,5', { value: [1.5, 2.5] }],
    ['Route 66 north,5\nRoute 12 south,6', { 'Column 2': [5, 6] }],
    ['Body mass   year\n3750        2007', { 'Body mass': [3750], year: [2007] }],
    ['#,v\n1,5\n2,6', { '#': [1, 2], v: [5, 6] }],
    ['country,2019,2020\nFR,1.5,2.5', { 2019: [1.5], 2020: [2.5] }],
    [',0\n0,5\n1,6', { 'Column 1': [0, 1], 0: [5, 6] }],
    ['a,a\n1,2', { a: [1], 'a (2)': [2] }],
    ['code,v\n0E8,1\nABC,2\nXYZ,3', { v: [1, 2, 3] }],
    ['n,v\nmean,1\nsum,2\nmax,3', { v: [1, 2, 3] }],
    ['n,v\na,<5\nb,<5\nc,<5\nd,7\ne,8\nf,9', { v: [NaN, NaN, NaN, 7, 8, 9] }],
    ['[1, NaN, -Infinity, true]', { values: [1, NaN, -Infinity, 1] }],
    ['[]', { values: [] }],
    ['[1 2 3]', { values: [1, 2, 3] }],
    ['int a[] = {1, 2};', { values: [1, 2] }],
  ])('%j', async (text, expected) => {
    expect(byName(await read(text))).toEqual(expected);
  });
});

test.each([
  ['a,b\n1,2\n3\n4,5', 'Line 3 has 1 field, but the header has 2'],
  ['a,b\n1\n4,5\n6,7', 'Line 2 has 1 field'],
  ['a,b\nx,1,5\ny,2,5', 'Line 2 has 3 fields'],
  ['a,b,c\n1,2\n4,5', 'Line 2 has 2 fields'],
  ['x,1,2\ny,3\nz,4\nw,5', 'Line 1 has 3 fields'],
  ['n,v\n"a\nb",1\nc,2,3', 'Line 4 has 3 fields'],
  ['n,v\nz,0\n"a,1\nb,2', 'Line 3 opens a quote that never closes'],
  ['v\n1\n...\n9', 'leaves values out'],
  ['a,b\nx,y', '“y” on line 2 is not a number'],
  ['a,b\n', 'no rows of numbers'],
  [' \n', 'empty'],
  ['a\0,\0b\0', 'UTF-8'],
  ['[[1, 2], [3]]', 'Item 2'],
  ['x,5 kg\ny,6 kg', '“6 kg” on line 2 is not a number'],
  ['{"a": [1,\n2,,]}', 'not valid JSON'],
  ['p sp 2 1\na 1 2 3', 'DIMACS'],
])('refuses %j', async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test.each([
  [
    '1,234\n5,678',
    [
      [
        [1, 5],
        [234, 678],
      ],
      [[1234, 5678]],
      [[1.234, 5.678]],
    ],
  ],
  [
    'a;b\n1.234;2',
    [
      [[1.234], [2]],
      [[1234], [2]],
    ],
  ],
  ['x 1,5\ny 2,5', [[[5, 5]], [[1.5, 2.5]]]],
  [
    '0,1\n0.5,1.5',
    [
      [[0.5], [1.5]],
      [
        [0, 0.5],
        [1, 1.5],
      ],
    ],
  ],
  ['1 2 3\n4 5', [[[1, 2, 3, 4, 5]]]],
])('asks about %j, and each choice gives its reading', async (text, readings) => {
  const { choices } = await read(text).catch((error) => error);
  const tables = await Promise.all(choices.map(({ reading }) => read(text, reading)));
  expect(tables.map((table) => Object.values(byName(table)))).toEqual(readings);
});

test('missing cells are listed, and NaN is a value', async () => {
  const { columns, notes } = await read('v\n1\n""\nNA\nnan\n2\n12a');
  expect(columns[0]).toEqual({
    name: 'v',
    values: Float64Array.of(1, NaN, NaN, NaN, 2, NaN),
    missing: [1, 2, 5],
  });
  expect(notes.join()).toMatch(/“12a” on line 7 is not a number.*3 cells are missing/);
});

test('the preview shows text columns, and they can be read as labels', async () => {
  const text = 'who,v\nAnn,1\n<b>,2\nAnn,3';
  expect((await read(text)).preview).toEqual({
    names: ['who', 'v'],
    rows: [
      ['Ann', '1'],
      ['<b>', '2'],
      ['Ann', '3'],
    ],
  });
  const [who] = (await read(text, { labels: ['who'] })).columns;
  expect([[...who.values], who.labels]).toEqual([
    [0, 1, 0],
    ['Ann', '<b>'],
  ]);
});

test('records that hold arrays keep their shape', async () => {
  const { columns } = await read(
    '[{"area": 4, "points": [[1, 2], [3, 4]]}, {"area": 3, "points": [[5, 6], [7, 8]]}]',
  );
  expect([columns[1].shape, [...columns[1].values]]).toEqual([
    [2, 2, 2],
    [1, 2, 3, 4, 5, 6, 7, 8],
  ]);
});

test('a long file is read across its blocks, with progress and true line numbers', async () => {
  const rows = Array.from({ length: 999 }, (_, row) => `"a\r\nb";${row + 1}.000\r\n`);
  const text = `n;v\r\n${rows.join('').repeat(30)}x;0,5\r\n`;
  const shares = [];
  const [{ values }] = (await read(text, { onProgress: (share) => shares.push(share) })).columns;
  expect(values.every((value, row) => value === (row === 29_970 ? 0.5 : 1000 * ((row % 999) + 1)))).toBe(
    true,
  );
  expect([values.length, shares.length > 5, shares.at(-1)]).toEqual([29_971, true, 1]);
  await expect(read(`${text}1;2;3`)).rejects.toThrow('Line 59,943 has 3 fields');
  const reordered = await writeRows(new Blob([text]), Uint32Array.of(29_970, 5000, 0));
  expect(await reordered.text()).toBe('n;v\nx;0,5\n"a\nb";6.000\n"a\nb";1.000\n');
});

test('a file past the limit is refused unread', async () => {
  await expect(readTable({ size: 2 ** 28 + 1 })).rejects.toThrow('257 MiB, and the limit is 256 MiB');
});
