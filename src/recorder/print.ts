// Writes types, values and expressions of the typed form as WGSL. Every name is made up here, so none can clash.
import type { Expression, Local, Memory, Place } from '../wgsl/form.ts';
import { isComposite, mapParts, type StructType, type Type, typeName, type Value } from '../wgsl/types.ts';

export type Variable = Local | Memory;

export class Printer {
  private readonly structs = new Map<string, string>();
  readonly structDeclarations: string[] = [];
  private readonly refer: (variable: Variable) => string;

  constructor(refer: (variable: Variable) => string) {
    this.refer = refer;
  }

  type(type: Type): string {
    return typeName(type, (struct) => this.struct(struct));
  }

  private struct({ name, members }: StructType): string {
    if (!this.structs.has(name)) {
      const printed = `Struct${this.structs.size}`;
      this.structs.set(name, printed);
      const lines = members.map(({ type, size, align }, index) => {
        const isOpen = type.kind === 'array' && type.count === null;
        return `@align(${4 * align}) ${isOpen ? '' : `@size(${4 * size}) `}m${index}: ${this.type(type)}`;
      });
      this.structDeclarations.push(`struct ${printed} { ${lines.join(', ')} }`);
    }
    return this.structs.get(name)!;
  }

  private value(type: Type, value: Value): string {
    if (typeof value !== 'number') {
      return `${this.type(type)}(${mapParts(type, (part, index) => this.value(part, value[index])).join(', ')})`;
    }
    const scalar = typeName(type);
    if (scalar === 'bool') return String(value === 1);
    if (scalar === 'f32') return Object.is(value, -0) ? '(-0.0f)' : `(${value.toExponential()}f)`;
    return scalar === 'u32' ? `${value}u` : `i32(${value})`;
  }

  expression(expression: Expression): string {
    if (expression.kind === 'constant') return this.value(expression.type, expression.value);
    if (expression.kind === 'local') return this.refer(expression);
    if (expression.kind === 'length') return `arrayLength(&${this.place(expression.array)})`;
    const { form, name, type } = expression;
    const args = expression.args.map((arg) => this.expression(arg));
    switch (form) {
      case 'operator':
        return args.length === 1 ? `(${name}${args[0]})` : `(${args[0]} ${name} ${args[1]})`;
      case 'builtin':
        return `${name}(${args.join(', ')})`;
      case 'construct':
        return `${this.type(type)}(${args.join(', ')})`;
      case 'bitcast':
        return `bitcast<${this.type(type)}>(${args[0]})`;
      case 'part':
        return args[0] + accessor(expression.args[0].type, Number(name));
      case 'swizzle':
        return `${args[0]}.${name}`;
      case 'index':
        return `${args[0]}[${args[1]}]`;
    }
  }

  place({ root, steps }: Place): string {
    const accessors = steps.map(({ from, part }) =>
      typeof part === 'number' ? accessor(from, part) : `[${this.expression(part)}]`,
    );
    return this.refer(root) + accessors.join('');
  }
}

function accessor(whole: Type, part: number): string {
  return whole.kind === 'struct' ? `.m${part}` : `[${part}]`;
}

/** Each number of a value as a u32, in the order of its fields. */
export function wordsOf(type: Type, value: string): string[] {
  if (isComposite(type))
    return mapParts(type, (part, index) => wordsOf(part, value + accessor(type, index))).flat();
  const scalar = typeName(type);
  return [scalar === 'u32' ? value : scalar === 'f32' ? `bitcast<u32>(${value})` : `u32(${value})`];
}
