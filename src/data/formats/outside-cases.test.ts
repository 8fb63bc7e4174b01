import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FormatError, parseValues, readGraph, readTable } from './index.ts';

const folder = new URL('../../../../shared/cases/', import.meta.url);
const isPresent = existsSync(folder);
const read = (path) => readFileSync(new URL(path, folder));
const cases = (path) => (isPresent ? JSON.parse(read(path).toString()) : []);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function expectArray(column, { shape, count, head, sum: total }) {
  expect(column.shape).toEqual(shape);
  expect(column.values).toHaveLength(count);
  expect([...column.values.slice(0, head.length)]).toEqual(head.map(Number));
  expect(sum(column.values)).toBe(Number(total ?? 0));
}

function expectTable({ columns, preview, reading, sheets }, expected) {
  const { values, missing } = columns.find(({ name }) => name === expected.column);
  const present = values.filter((_, row) => !missing.includes(row));
  expect([present.length, missing.length]).toEqual([expected.numeric, expected.missing]);
  expect([present[0], present.at(-1)]).toEqual([expected.first, expected.last]);
  expect(sum(present)).toBeCloseTo(expected.sum, 5);
  expect(preview.names).toEqual(expected.columns ?? [expected.column]);
  expect([reading.delimiter, sheets]).toEqual([expected.delimiter, expected.sheets]);
}

function forestWeight({ vertices, from, to, weights }) {
  const parent = Array.from({ length: vertices }, (_, vertex) => vertex);
  const root = (vertex) => (parent[vertex] === vertex ? vertex : (parent[vertex] = root(parent[vertex])));
  let total = 0;
  for (const edge of [...weights.keys()].sort((a, b) => weights[a] - weights[b])) {
    if (root(from[edge]) === root(to[edge])) continue;
    parent[root(from[edge])] = root(to[edge]);
    total += weights[edge];
  }
  return total;
}

describe.skipIf(!isPresent)('outside cases', () => {
  test('each paste is read or refused as labelled', () => {
    for (const { id, text, expected } of cases('pastes.json')) {
      if (expected.refuse) expect.soft(() => parseValues(text), id).toThrow(FormatError);
      else expect.soft([...parseValues(text)], id).toEqual(expected.map(Number));
    }
  });

  test.each(cases('files.json'))('$file', async ({ file: name, kind, reading }) => {
    const file = new Blob([read(`files/${name}`)]);
    if (kind === 'graph') {
      const graph = await readGraph(file);
      expect([graph.vertices, graph.from.length]).toEqual([reading.vertices, reading.edgeRows]);
      expect(sum(graph.weights)).toBeCloseTo(reading.weightSum, 3);
      expect(forestWeight(graph)).toBeCloseTo(reading.mstWeight, 3);
    } else if (reading.fields) {
      const { columns } = await readTable(file);
      expect(Object.fromEntries(columns.map(({ name, values }) => [name, [...values]]))).toEqual(
        reading.fields,
      );
    } else if (reading.refuse) {
      await expect(readTable(file)).rejects.toThrow(reading.refuse);
    } else if (reading.members) {
      const { columns } = await readTable(file);
      expect(columns.map(({ name }) => name)).toEqual(Object.keys(reading.members));
      for (const column of columns) expectArray(column, reading.members[column.name]);
    } else if (reading.dtype) {
      expectArray((await readTable(file)).columns[0], reading);
    } else {
      expectTable(await readTable(file), reading);
    }
  });
});
