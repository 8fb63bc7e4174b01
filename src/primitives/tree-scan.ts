import grid from '../../shaders/tuned/common/grid.wgsl?raw';
import rows from '../../shaders/tuned/common/rows.wgsl?raw';
import workgroupScan from '../../shaders/tuned/common/workgroup-scan.wgsl?raw';
import tree from '../../shaders/tuned/scan/tree.wgsl?raw';
import { THREADS, type Context, type Kernel } from './context.ts';
import { capacityOf, type View } from './views.ts';

/** WGSL that gives `Params` and all that the head of tree.wgsl asks for. */
export interface Monoid extends Pick<Kernel, 'name' | 'sources' | 'constants'> {
  /** The size of an `Item`: 4, 8 or 12. */
  itemBytes: number;
}

export interface TreeWork {
  length: View['length'];
  /** The members of `Params` after length and capacity. */
  words?: number[];
  /** What `loadQuad` uses, bound from 2 on. */
  inputs: GPUBufferBinding[];
}

function plan(context: Context, encoder: GPUCommandEncoder, monoid: Monoid, work: TreeWork) {
  const { treeRows: ROWS, treeFan: FAN } = context.tuning;
  const tiles = Math.max(1, Math.ceil(capacityOf(work) / (THREADS * ROWS * 4)));
  const branches = Math.ceil(tiles / FAN);
  const totals = context.scratch('tile totals', (1 + tiles + branches) * monoid.itemBytes);
  const params = context.params(encoder, work.length, work.words);
  const sources = [...monoid.sources, grid, rows, workgroupScan, tree];
  const run = (step: string, entryPoint: string, groups: number, data: GPUBufferBinding[]) => {
    const name = `${monoid.name}: ${step}`;
    const kernel = { name, entryPoint, sources, constants: { ...monoid.constants, ROWS, FAN } };
    context.dispatch(encoder, kernel, groups, [params, totals, ...data]);
  };
  const sweepUp = () => {
    run('reduce tiles', 'reduceTiles', tiles, work.inputs);
    run('scan branches', 'scanBranches', branches, []);
    if (branches > 1) run('scan root', 'scanRoot', 1, []);
  };
  return { tiles, totals, run, sweepUp };
}

/** Returns scratch memory that starts with the total, and stays so until the next call is recorded. */
export function encodeTreeReduce(
  context: Context,
  encoder: GPUCommandEncoder,
  monoid: Monoid,
  work: TreeWork,
): GPUBuffer {
  const { totals, sweepUp } = plan(context, encoder, monoid, work);
  sweepUp();
  return totals.buffer;
}

/** `outputs` is what only `storeQuad` uses, bound after the inputs. */
export function encodeTreeScan(
  context: Context,
  encoder: GPUCommandEncoder,
  monoid: Monoid,
  work: TreeWork & { outputs: GPUBufferBinding[] },
): void {
  const { tiles, run, sweepUp } = plan(context, encoder, monoid, work);
  if (tiles > 1) sweepUp();
  run('scan tiles', 'scanTiles', tiles, [...work.inputs, ...work.outputs]);
}
