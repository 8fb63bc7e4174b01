// Reads and writes files off the main thread. The libraries load with the worker, not with this module.
import { proxy, wrap, type Remote } from 'comlink';
import { AmbiguousError, FormatError } from '../formats/errors.ts';
import type { Graph, OnProgress, ReadOptions, Table } from '../formats/types.ts';
import type { OutputColumn } from '../formats/write.ts';
import type { Jobs, Outcome } from './worker.ts';

export interface JobOptions {
  onProgress?: OnProgress;
  /** Aborting stops the work at once, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Each job has a worker of its own. Ending it is what cancels the job, and gives its memory back. */
async function inWorker<T>(
  { signal, onProgress }: JobOptions,
  start: (jobs: Remote<Jobs>, report: OnProgress) => Promise<Outcome<T>>,
): Promise<T> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const ended = new AbortController();
  try {
    const outcome = await new Promise<Outcome<T>>((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason), { signal: ended.signal });
      worker.onerror = () =>
        reject(new Error('The file worker did not start. Reload the page and try again.'));
      const report = (share: number) => void (ended.signal.aborted || onProgress?.(share));
      start(wrap<Jobs>(worker), proxy(report)).then(resolve, reject);
    });
    if ('value' in outcome) return outcome.value;
    if (outcome.choices) throw new AmbiguousError(outcome.message, outcome.choices);
    throw outcome.name === 'FormatError' ? new FormatError(outcome.message) : new Error(outcome.message);
  } finally {
    ended.abort();
    worker.terminate();
  }
}

/** `readTable` in a worker. */
export function loadTable(file: Blob, options: ReadOptions & JobOptions = {}): Promise<Table> {
  const { signal, onProgress, ...reading } = options;
  return inWorker({ signal, onProgress }, (jobs, report) => jobs.table(report, file, reading));
}

/** `readGraph` in a worker. */
export function loadGraph(file: Blob, options: ReadOptions & JobOptions = {}): Promise<Graph> {
  const { signal, onProgress, ...reading } = options;
  return inWorker({ signal, onProgress }, (jobs, report) => jobs.graph(report, file, reading));
}

/** `writeRows` in a worker. */
export function exportRows(
  file: Blob,
  order: Uint32Array,
  options: ReadOptions & JobOptions = {},
): Promise<Blob> {
  const { signal, onProgress, ...reading } = options;
  return inWorker({ signal, onProgress }, (jobs, report) => jobs.rows(report, file, order, reading));
}

/** `writeCsv` or `writeJson` in a worker. The columns are copied, so the caller keeps them. */
export function exportColumns(
  columns: OutputColumn[],
  format: 'csv' | 'json',
  options: JobOptions = {},
): Promise<Blob> {
  return inWorker(options, (jobs, report) => jobs.columns(report, columns, format));
}
