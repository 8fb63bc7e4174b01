import { readFileSync } from 'node:fs';

export const shader = (path) => readFileSync(new URL(`../../shaders/${path}.wgsl`, import.meta.url), 'utf8');

export const sourceBox = (page) => page.getByRole('textbox', { name: 'Kernel source' });
