import { expect, test } from 'vitest';
import { plainMessage } from './messages.ts';

test("Firefox's messages lose their drawing and keep their words", () => {
  const parsing = `
Shader '' parsing error: no definition in scope for identifier: \`missing\`
  ┌─ wgsl:5:20
  │
5 │   out[0] = missing;
  │            ^^^^^^^ unknown identifier
`;
  expect(plainMessage(parsing)).toBe('no definition in scope for identifier: `missing`; unknown identifier');

  const validation = `
Shader validation error: Function [0] 'f' is invalid
   ┌─ :9:1
   │
 9 │ ╭ fn f() -> u32 {
10 │ │ }
   │ ╰─^ naga::ir::Function [0]
   │
   = The return type does not match
`;
  expect(plainMessage(validation)).toBe("Function [0] 'f' is invalid; The return type does not match");
});

test('any other message stays as it is', () => {
  const message = "no matching overload for 'operator ^ (u32, f32)'\n\n4 candidate operators:";
  expect(plainMessage(message)).toBe(message);
});
