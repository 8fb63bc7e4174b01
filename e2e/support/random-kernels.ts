import fc from 'fast-check';

/** What the statements of `randomBody` name. Each thread keeps to cells of its own. */
export const KERNEL_DECLARATIONS = `struct Item { key: u32, at: vec2u, more: array<u32, 2> }
var<workgroup> items: array<Item, 8>;
var<workgroup> tickets: array<atomic<u32>, 8>;
var<private> fuel: u32 = 12;
var<private> ticks: u32;
fn tick() -> u32 { ticks += 7; return ticks; }
fn burn() -> bool { if fuel == 0 { return false; } fuel--; return true; }
fn grow(cell: ptr<function, u32>, by: u32) -> u32 { *cell += by; return *cell; }
fn search(start: u32) -> u32 { for (var i = start % 16; i < 16; i++) { if data[i] % 2 == 1 { return i; } } return 99; }`;

// `$value` stands for any form of a value, and so on. Only branches nest any deeper.
const FORMS = {
  place: {
    leaves: ['a', 'b', 'v.y', 'own[1]', 'out[4 * t]', 'items[t].key'],
    branches: [
      'out[4 * t + $value % 4]',
      'own[$value % 3]',
      'v[$value % 2]',
      'items[t].at[$value % 2]',
      'items[t].more[$value % 2]',
      '(*pointer)',
    ],
  },
  value: {
    leaves: ['t', 'a', 'b', 'data[t]', 'tick()', 'ticks'],
    branches: [
      '$place',
      '$place',
      '($value + $value)',
      '($value ^ $value)',
      'data[$value % 16]',
      'grow(&a, $value)',
      'search($value)',
      'select($value, $value, $test)',
      'atomicAdd(&tickets[t], $value)',
      'vec2($value, $value)[$value % 2]',
    ],
  },
  test: {
    leaves: ['(t < 4)', '(a % 2 == 0)', 'burn()', 'true'],
    branches: ['($value < $value)', '($value % 3 == 1)', '($test && $test)', '($test || $test)', '!$test'],
  },
  statement: {
    leaves: [
      '$place = $value;',
      '$place += $value;',
      '$place ^= $value;',
      '$place++;',
      'v = v.yx + $value;',
      'items[t] = Item($value, v, array($value, b));',
      'grow(&b, $value);',
      '{ var a = a + $value; $place += a; }',
      '{ var own = array<u32, 3>(); own[t % 3] += $value; b += own[1]; }',
      'if $test && a % 8 == 7 { return; }',
    ],
    branches: [
      'if $test { $statement $statement } else if $test { $statement } else { $statement }',
      'for ($place = $value; burn() && $test; $place += 1) { $statement if $test { continue; } $statement }',
      'while burn() { $statement if $test { break; } $statement }',
      'loop { let kept = $value; if $test { continue; } $statement continuing { $place += kept; break if !burn() || $test; } }',
      'switch $value % 4 { case 0, 2: { $statement if $test { break; } $statement } default: { $statement } }',
    ],
  },
};

function anyOf(kind, depth) {
  const { leaves, branches } = FORMS[kind];
  const inner = (name) => anyOf(name, kind === 'statement' && name !== kind ? 2 : depth - 1);
  return fc.constantFrom(...leaves, ...(depth > 0 ? [...branches, ...branches] : [])).chain((form) => {
    const pieces = form
      .split(/\$(\w+)/)
      .map((piece, index) => (index % 2 ? inner(piece) : fc.constant(piece)));
    return fc.tuple(...pieces).map((texts) => texts.join(''));
  });
}

/** Seeded statements that mix control flow with side effects, for 8 threads with four cells of `out` each. */
export function randomBody(seed) {
  const statements = fc.sample(anyOf('statement', 2), { seed, numRuns: 3, unbiased: true });
  return `var a = data[t + 8]; var b = t; var v = vec2(t, 1); var own: array<u32, 3>; let pointer = &out[4 * t + 1];
out[4 * t + 3] = 1;
${statements.join('\n')}
out[4 * t + 2] += a + 3 * b + 5 * v.x + 7 * v.y + own[0] + own[1] + own[2] + ticks + items[t].key + items[t].at.y;`;
}
