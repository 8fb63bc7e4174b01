import type { ReactNode } from 'react';
import { download } from '../../controls/download.ts';
import { count, formatValue, typeOf } from '../../data/element.ts';
import type { Run } from '../run/run.ts';
import { useWorkbench } from '../workbench/context.ts';

const MOST_ROWS = 256;

export function ResultPanel({ run }: { run: Run }): ReactNode {
  const isBusy = useWorkbench((state) => state.isBusy);
  const { result } = run.outcome;
  const columns = Object.entries({ ...run.outcome.columns, result });
  const cells = (row: number): string[] => [
    String(row),
    ...columns.map(([, values]) => formatValue(values[row], typeOf(values))),
  ];
  const header = ['index', ...columns.map(([name]) => name)];
  const rows = (length: number): string[][] => Array.from({ length }, (_, row) => cells(row));
  const save = (): void =>
    download(
      `${run.topic.id}.csv`,
      new Blob(
        [header, ...rows(result.length)].map((row) => `${row.join(',')}\n`),
        { type: 'text/csv' },
      ),
    );

  return (
    <>
      <div className="result-bar">
        <p className="note">
          {count(result.length)} {typeOf(result)} values
        </p>
        <button className="button small" disabled={isBusy} onClick={save}>
          Download CSV
        </button>
      </div>
      <div className="scrolling" tabIndex={0} role="region" aria-label="Result table">
        <table className="table">
          <thead>
            <tr>
              {header.map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows(Math.min(result.length, MOST_ROWS)).map((row) => (
              <tr key={row[0]}>
                {row.map((text, i) => (
                  <td key={i}>{text}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
