export { forestModel as model } from './forest/data.ts';
