import { open, savedBy, settled } from './support/app.ts';
import { expect, test } from './support/test.ts';

async function fillCells(page, cells) {
  for (const [name, value] of Object.entries(cells)) await page.getByLabel(name, { exact: true }).fill(value);
}

const save = async (page, name) => String(await savedBy(page.getByRole('button', { name })));

test('predict mode blanks cells, grades them from the trace, and keeps the score', async ({ page }) => {
  await open(page, 'scan', { 'text.values': '3 1 7 0 4 1 6 3', step: '2' });
  await page.getByRole('button', { name: 'Predict' }).click();
  await expect(page.locator('.cell.blank')).toHaveText(['?', '?']);
  await fillCells(page, { 'tree[3]': '11', 'tree[7]': '15' });
  await page.getByRole('button', { name: 'Check' }).click();

  const card = page.getByRole('region', { name: 'Prediction' });
  await expect(card).toContainText('✓ tree[3] is 11');
  await expect(card).toContainText(
    'You said 15. Thread 1 reads tree[5] = 5, tree[7] = 9, and writes tree[7] = 14.',
  );
  await page.getByRole('button', { name: 'Next question' }).click();
  await page.reload();
  await expect(card).toContainText('Predict step 4');
  await expect(card).toContainText('1 of 2 right so far');
});

test('homework goes from a lecturer to a student, and comes back as marks', async ({ page, browser }) => {
  await open(page, 'scan', { 'text.values': '3 1 7 0 4 1 6 3', step: '2', predict: 'on' });
  await page.getByRole('button', { name: 'Add to homework' }).click();
  await page.getByRole('link', { name: 'Open the homework' }).click();
  await page.getByLabel('Title').fill('Week 1');
  await page.getByLabel('Instructions').fill('<b>Due</b> on Friday & no later');
  await page.getByLabel('A bounds check').check();
  await expect(page.getByRole('link', { name: 'step 3: tree[3], tree[7]' })).toBeVisible();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();

  const student = await browser.newPage({ serviceWorkers: 'block' });
  await student.goto(link);
  await expect(student.getByText('<b>Due</b> on Friday & no later')).toBeVisible();
  await student.getByRole('button', { name: 'Prediction 1' }).click();
  await settled(student);
  await expect(student.locator('svg.stage')).not.toContainText('14');
  await fillCells(student, { 'tree[3]': '11', 'tree[7]': '15' });
  await student.getByRole('button', { name: 'Next part' }).click();
  const solution = `@group(0) @binding(0) var<storage> input: array<u32>;
    @group(0) @binding(1) var<storage, read_write> output: array<u32>;
    @compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
      if (id.x < N) { output[id.x] = 2 * input[id.x]; } }`;
  await student.getByRole('textbox', { name: 'Kernel source' }).fill(solution);
  await student.getByRole('button', { name: 'Go to hand-in' }).click();
  await student.getByLabel('Your name').fill('=student');
  const handIn = await save(student, 'Download hand-in');
  await student.close();

  const changed = (changes) => JSON.stringify({ ...JSON.parse(handIn), ...changes });
  const files = {
    'a.json': handIn,
    'b.json': changed({
      name: 'second',
      answers: [['11', '14']],
      kernels: { 'bounds-check': 'loop {}' },
      total: 2,
    }),
    'c.json': changed({ name: 'third', assignment: '#/homework?v=1&parts=0' }),
    'd.json': handIn.slice(0, 50),
  };
  await page.getByRole('link', { name: 'Open the assignment' }).click();
  await page
    .getByLabel('Open hand-ins')
    .setInputFiles(
      Object.entries(files).map(([name, text]) => ({ name, mimeType: '', buffer: Buffer.from(text) })),
    );
  await expect(page.getByRole('row')).toHaveCount(5);
  expect((await save(page, 'Download marks')).trim().split(/\r?\n/)).toEqual([
    'name,file,prediction 1,bounds-check,total,out of,remarks',
    "'=student,a.json,0.5,1,1.5,2,",
    expect.stringMatching(/^second,b\.json,1,0,1,2,.*bounds-check: It fails/),
    expect.stringMatching(/^third,c\.json,,,,2,.*another assignment/),
    expect.stringMatching(/^,d\.json,,,,2,.*not a hand-in file/),
  ]);

  await page.goto(link.slice(0, -30));
  await expect(page.getByRole('alert')).toContainText('cut off');
});
