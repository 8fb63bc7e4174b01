// Time and memory of reading and writing long CSV files: `npm run bench -- formats [--json FILE]`.
// Each run has a fresh process, so that its peak memory is its own.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { median } from 'd3-array';

const RUNS = 3;
const IN_APP = 'four columns';
const ROWS_PER_WRITE = 100_000;

const hundredths = (row) => (row * 7919) % 100_000;
const decimal = (row) => (hundredths(row) / 100).toFixed(2);

const layouts = {
  'one column': { header: 'value', line: decimal },
  'four columns': {
    header: 'id,name,value,count',
    line: (row) => `${row},n${row % 977},${decimal(row)},${row % 50}`,
  },
  'quoted, decimal commas': {
    header: 'name;value',
    line: (row) => `"n ${row % 977}";${decimal(row).replace('.', ',')}\r`,
  },
};

function writeTable(path, { header, line }, rows) {
  writeFileSync(path, `${header}\n`);
  for (let start = 0; start < rows; start += ROWS_PER_WRITE) {
    appendFileSync(path, Array.from({ length: ROWS_PER_WRITE }, (_, i) => `${line(start + i)}\n`).join(''));
  }
}

async function timed(work) {
  const [wall, cpu] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(cpu);
  const seconds = (performance.now() - wall) / 1000;
  return {
    result,
    seconds,
    cpuSeconds: (user + system) / 1e6,
    peakMB: process.resourceUsage().maxRSS / 1000,
  };
}

async function measure(rows, path) {
  const { readTable, writeCsv } = await import('../../dist/lib/formats.js');
  if (!path) {
    const values = new Float32Array(rows).map((_, row) => Math.sqrt(row));
    const { result, ...figures } = await timed(() => writeCsv([{ name: 'result', values }]));
    return { fileMB: result.size / 1e6, ...figures };
  }
  const file = await openAsBlob(path);
  const { result, ...figures } = await timed(() => readTable(file));
  const { values } = result.columns.find(({ name }) => name === 'value');
  if (values.length !== rows || values.some((value, row) => value !== hundredths(row) / 100)) {
    throw new Error(`${path} was misread.`);
  }
  return { fileMB: file.size / 1e6, ...figures };
}

const inNode = (rows, ...path) =>
  JSON.parse(
    execFileSync(process.execPath, [fileURLToPath(import.meta.url), '--rows', String(rows), ...path]),
  );

async function medianRun(task, rows, runOnce) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await runOnce());
  const medians = Object.keys(runs[0]).map((key) => [
    key,
    Number(median(runs, (run) => run[key]).toFixed(2)),
  ]);
  return { task, rows, ...Object.fromEntries(medians) };
}

async function measureAll() {
  // Not at the top, where the browser's driver would count towards each run's memory.
  const { timeInApp } = await import('./formats-app.js');
  const folder = mkdtempSync(join(tmpdir(), 'upsweep-formats-'));
  const path = join(folder, 'table.csv');
  const results = [];
  try {
    for (const [name, layout] of Object.entries(layouts)) {
      for (const rows of [1e6, 1e7]) {
        writeTable(path, layout, rows);
        results.push(await medianRun(`read ${name}`, rows, () => inNode(rows, path)));
        if (name === IN_APP)
          results.push(await medianRun('the same in the app', rows, () => timeInApp(path, rows)));
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  for (const rows of [2 ** 20, 2 ** 24]) results.push(await medianRun('write f32', rows, () => inNode(rows)));
  return results;
}

const { values: options, positionals } = parseArgs({
  options: { rows: { type: 'string' }, json: { type: 'string' } },
  allowPositionals: true,
});
if (options.rows) {
  console.log(JSON.stringify(await measure(Number(options.rows), positionals[0])));
} else {
  const results = await measureAll();
  const machine = `${cpus()[0].model}, Node ${process.version}, load average ${loadavg()[0].toFixed(1)}`;
  console.table(results);
  console.log(`Median of ${RUNS} runs. ${machine}.`);
  if (options.json) writeFileSync(options.json, JSON.stringify({ machine, results }, null, 2));
}
