import { type Machine, machineLabel } from '../benchmark/machine.ts';
import type { Result, SelfTest } from './run.ts';
import type { Suite } from './suites.ts';

export interface Tally {
  passed: number;
  failed: number;
  total: number;
}

export function tallyOf({ results }: SelfTest, suites: Suite[]): Tally {
  const runnable = suites.filter(({ hindrance }) => !hindrance);
  const ended = runnable.flatMap(({ id }) => results[id] ?? []);
  const failed = ended.filter(({ failure }) => failure).length;
  return { passed: ended.length - failed, failed, total: runnable.flatMap(({ names }) => names).length };
}

export function describeTally({ passed, failed, total }: Tally): string {
  return `${passed} of ${total} passed${failed ? `, ${failed} failed` : ''}`;
}

export function verdictOf(test: SelfTest): string {
  const tally = tallyOf(test, test.suites);
  if (test.state === 'running') return `Running: ${describeTally(tally)}.`;
  if (test.state === 'cancelled') return `Cancelled: ${describeTally(tally)}.`;
  return tally.failed
    ? `${tally.failed} of ${tally.total} checks failed.`
    : `All ${tally.total} checks passed.`;
}

function describeDevice({ adapterInfo, features, limits }: GPUDevice): string[] {
  const { vendor, architecture, device, subgroupMinSize, subgroupMaxSize } = adapterInfo;
  return [
    `Adapter: ${[vendor, architecture, device].filter(Boolean).join(', ') || 'the browser does not say'}`,
    `Subgroups: ${features.has('subgroups') ? `${subgroupMinSize} to ${subgroupMaxSize} wide` : 'none'}`,
    `Limits: ${limits.maxStorageBufferBindingSize} bytes a binding, ${limits.maxComputeWorkgroupStorageSize} a workgroup`,
  ];
}

const failureLines = ({ name, failure }: Result): string[] =>
  failure ? [`  FAILED ${name}: ${failure}`] : [];

/** Plain text, to paste into a bug report. */
export function reportOf(test: SelfTest, machine: Machine, device: GPUDevice, version: string): string {
  const suiteLines = (suite: Suite): string[] => [
    `${suite.title}: ${suite.hindrance ? `not run, ${suite.hindrance}` : describeTally(tallyOf(test, [suite]))}`,
    ...(test.results[suite.id] ?? []).flatMap(failureLines),
  ];
  return [
    `Upsweep ${version} self-test on ${machineLabel(machine)}`,
    verdictOf(test),
    ...(test.current ? [`Stopped in ${test.current}`] : []),
    '',
    ...describeDevice(device),
    `Browser: ${machine.userAgent}`,
    '',
    ...test.suites.flatMap(suiteLines),
  ].join('\n');
}
