import { createGpu } from 'upsweep';
import { parseValues, readTable } from 'upsweep/formats';

const gpu = await createGpu();
const sums: Uint32Array = await gpu.scan(Uint32Array.from(parseValues('3 1 7')));
const { columns } = await readTable(new File(['area\n4000\n3000\n5000\n'], 'areas.csv'));
const { order } = await gpu.sort(Float32Array.from(columns[0].values), { descending: true });
document.body.textContent = `sums ${sums}; order ${order}`;
