import { expose, transfer } from 'comlink';
import { AmbiguousError, type Choice, type Reading } from '../formats/errors.ts';
import { readGraph } from '../formats/graph/read.ts';
import { readTable } from '../formats/table/read.ts';
import { writeRows } from '../formats/table/reorder.ts';
import type { OnProgress } from '../formats/types.ts';
import { writeCsv, writeJson, type OutputColumn } from '../formats/write.ts';

/** An error loses its class and its choices on the way out of a worker, so it travels as data. */
export type Outcome<T> = { value: T } | { name: string; message: string; choices?: Choice[] };

async function attempt<T>(
  onProgress: OnProgress,
  job: (onProgress: OnProgress) => T | Promise<T>,
  arraysOf: (value: T) => ArrayBufferView[] = () => [],
): Promise<Outcome<T>> {
  let told = 0;
  try {
    const value = await job((share) => {
      if (share >= told + 0.01) onProgress((told = share));
    });
    return transfer(
      { value },
      arraysOf(value).map(({ buffer }) => buffer as ArrayBuffer),
    );
  } catch (error) {
    const { name, message } = error as Error;
    return { name, message, choices: error instanceof AmbiguousError ? error.choices : undefined };
  }
}

const jobs = {
  table: (report: OnProgress, file: Blob, reading: Reading) =>
    attempt(
      report,
      (onProgress) => readTable(file, { ...reading, onProgress }),
      ({ columns }) => columns.map(({ values }) => values),
    ),
  graph: (report: OnProgress, file: Blob, reading: Reading) =>
    attempt(
      report,
      (onProgress) => readGraph(file, { ...reading, onProgress }),
      ({ from, to, weights }) => [from, to, weights],
    ),
  rows: (report: OnProgress, file: Blob, order: Uint32Array, reading: Reading) =>
    attempt(report, (onProgress) => writeRows(file, order, { ...reading, onProgress })),
  columns: (report: OnProgress, columns: OutputColumn[], format: 'csv' | 'json') =>
    attempt(report, (onProgress) => (format === 'csv' ? writeCsv : writeJson)(columns, onProgress)),
};

export type Jobs = typeof jobs;

expose(jobs);
