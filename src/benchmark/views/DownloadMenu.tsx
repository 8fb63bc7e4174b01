import type { ReactNode, RefObject } from 'react';
import { download } from '../../controls/download.ts';
import { Flyout } from '../../controls/Flyout.tsx';
import { pngFile, svgFile } from '../../controls/picture-files.ts';
import { csvFile, entriesOf, jsonFile } from '../results.ts';
import type { Run } from '../store.ts';

export function DownloadMenu({
  run,
  chart,
}: {
  run: Run;
  chart: RefObject<SVGSVGElement | null>;
}): ReactNode {
  if (entriesOf(run).length === 0) return null;
  const { experiment, job } = run.request;
  const isSweep = experiment === 'sweep';
  const item = (what: string, ending: string, file: () => Blob | Promise<Blob>) => ({
    title: `${what} as ${ending.toUpperCase()}`,
    act: async () => download(`upsweep-${isSweep ? job : experiment}.${ending}`, await file()),
  });
  const results = [item('Results', 'csv', () => csvFile(run)), item('Results', 'json', () => jsonFile(run))];
  const pictures = [
    item('Chart', 'svg', () => svgFile(chart.current!)),
    item('Chart', 'png', () => pngFile(chart.current!)),
  ];
  return <Flyout label="Download" items={isSweep ? [...results, ...pictures] : results} />;
}
