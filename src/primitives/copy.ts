import grid from '../../shaders/tuned/common/grid.wgsl?raw';
import rows from '../../shaders/tuned/common/rows.wgsl?raw';
import storeQuad from '../../shaders/tuned/common/store-quad.wgsl?raw';
import source from '../../shaders/tuned/copy/copy.wgsl?raw';
import { THREADS, type Context } from './context.ts';
import { bindingOf, capacityOf, checkHolds, checkViews, type View } from './views.ts';

const ROWS = 4;

const KERNEL = {
  name: 'copy',
  entryPoint: 'copy',
  sources: [source, grid, rows, storeQuad],
  constants: { ROWS },
};

export interface CopyViews {
  input: View;
  output: View;
}

export function encodeCopy(context: Context, encoder: GPUCommandEncoder, { input, output }: CopyViews): View {
  checkViews(context.device, { input }, { output });
  checkHolds('output', output, input.type, capacityOf(input));
  const tiles = Math.ceil(capacityOf(input) / (THREADS * ROWS * 4));
  const params = context.params(encoder, input.length);
  context.dispatch(encoder, KERNEL, tiles, [params, bindingOf(input), bindingOf(output)]);
  return { ...output, length: input.length };
}
