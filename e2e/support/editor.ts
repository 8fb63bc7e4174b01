import { readFileSync } from 'node:fs';

export const shader = (path) => readFileSync(new URL(`../../shaders/${path}.wgsl`, import.meta.url), 'utf8');

export const sourceBox = (page) => page.getByRole('textbox', { name: 'Kernel source' });

/** Replaces the whole text. Typing over a selection also reaches the lines that are scrolled out of sight. */
export async function write(page, text) {
  await sourceBox(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}
