import grid from '../../shaders/tuned/common/grid.wgsl?raw';
import sum from '../../shaders/tuned/common/sum.wgsl?raw';
import workgroupScan from '../../shaders/tuned/common/workgroup-scan.wgsl?raw';
import count from '../../shaders/tuned/sort/count.wgsl?raw';
import digits from '../../shaders/tuned/sort/digits.wgsl?raw';
import offsets from '../../shaders/tuned/sort/offsets.wgsl?raw';
import rankByMasks from '../../shaders/tuned/sort/rank-by-masks.wgsl?raw';
import scatter from '../../shaders/tuned/sort/scatter.wgsl?raw';
import { THREADS, type Context, type Kernel } from './context.ts';
import { bindingOf, capacityOf, type View } from './views.ts';

const DIGITS = 256;
const ROUNDS = 4;

// In the order of scatter.wgsl.
const CARRY = { nothing: 0, positions: 1, values: 2 };

export interface RadixWork {
  keys: View;
  sortedKeys: GPUBufferBinding;
  descending: boolean;
  /** One word that travels with each key: from `values`, or else the key's position. */
  carried?: { values?: GPUBufferBinding; sorted: GPUBufferBinding };
}

/** Four stable rounds of eight bits each. None waits for another workgroup. */
export function encodeRadixSort(context: Context, encoder: GPUCommandEncoder, work: RadixWork): void {
  const { keys, sortedKeys, carried } = work;
  const { sortKeys: KEYS, sortBlocks } = context.tuning;
  const capacity = capacityOf(keys);
  const tiles = Math.max(1, Math.ceil(capacity / (THREADS * KEYS)));
  const tilesPerBlock = Math.ceil(tiles / sortBlocks);
  const blocks = Math.ceil(tiles / tilesPerBlock);
  const flip = (keys.type === 'u32' ? 0 : 0x80000000) ^ (work.descending ? 0xffffffff : 0);

  const tileOffsets = context.scratch('sort tile offsets', tiles * DIGITS * 4);
  const blockOffsets = context.scratch('sort block offsets', blocks * DIGITS * 4);
  const digitTotals = context.zeroedScratch(encoder, 'sort digit totals', ROUNDS * DIGITS * 4);
  const spareKeys = context.scratch('sort keys', capacity * 4);
  const spareValues = context.scratch('sort values', carried ? capacity * 4 : 0);

  const kernel = (name: string, entryPoint: string, sources: string[], constants = {}): Kernel => ({
    name: `sort: ${name}`,
    entryPoint,
    sources: [...sources, grid, digits],
    constants: { KEYS, IS_FLOAT: keys.type === 'f32', ...constants },
  });
  const counting = kernel('count', 'countDigits', [count]);
  const ROWS = Math.ceil(sortBlocks / THREADS);
  const placing = kernel('offsets', 'placeBlocks', [offsets, sum, workgroupScan], { ROWS, IS_FLOAT: false });

  let from = { keys: bindingOf(keys), values: carried?.values };
  for (let round = 0; round < ROUNDS; round++) {
    const to =
      round % 2 === 0
        ? { keys: spareKeys, values: spareValues }
        : { keys: sortedKeys, values: carried?.sorted };
    const carry = carried ? (from.values ? CARRY.values : CARRY.positions) : CARRY.nothing;
    const scattering = kernel('scatter', 'scatter', [rankByMasks, scatter], { CARRY: carry });
    const params = context.params(encoder, keys.length, [round * 8, tilesPerBlock, flip]);
    const placed = [params, from.keys, tileOffsets, blockOffsets];
    // Without values to read or write, those bindings still need some buffer.
    const values = carried ? [from.values ?? from.keys, to.values] : [from.keys, spareValues];
    context.dispatch(encoder, counting, blocks, [...placed, digitTotals]);
    context.dispatch(encoder, placing, DIGITS, [params, blockOffsets, digitTotals]);
    context.dispatch(encoder, scattering, tiles, [...placed, to.keys, ...values]);
    from = to;
  }
}
