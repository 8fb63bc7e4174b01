import { identity, type Op } from '../../cpu/scan.ts';
import { typeOf, type Values } from '../../data/element.ts';
import { literal } from '../prelude.ts';
import type { ScanOptions } from './task.ts';

const EXPRESSIONS: Record<Op, string> = { add: 'a + b', mul: 'a * b', min: 'min(a, b)', max: 'max(a, b)' };

/** A type, an identity and a combine, in WGSL: all that a scan needs to know. */
export function monoid(values: Values, options: ScanOptions, isSegmented: boolean): string {
  const { op } = options;
  const type = typeOf(values);
  const start = op === 'custom' ? `${type}(${options.identity})` : literal(identity(values, op), type);
  const expression = op === 'custom' ? options.expression : EXPRESSIONS[op];
  const lines = isSegmented
    ? [
        `struct T { value: ${type}, head: u32 }`,
        `const IDENTITY = T(${start}, 0);`,
        'fn combine(left: T, right: T) -> T {',
        '  if (right.head == 1) { return right; }',
        '  let a = left.value;',
        '  let b = right.value;',
        `  return T(${expression}, left.head);`,
        '}',
      ]
    : [
        `alias T = ${type};`,
        `const IDENTITY = ${start};`,
        `fn combine(a: T, b: T) -> T { return ${expression}; }`,
      ];
  return lines.join('\n');
}
