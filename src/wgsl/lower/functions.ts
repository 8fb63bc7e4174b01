import { invalid } from '../errors.ts';
import type { Statement } from '../form.ts';
import type { Syntax } from '../parse.ts';
import type { Type } from '../types.ts';
import { type Context, declareName, type Operand, placed } from './context.ts';
import { exitsOf } from './exits.ts';
import { defineLocal, lowerStatements } from './statements.ts';

/** A copy of a function for one call. An entry point's parameters are built-in, and cause no events. */
export function lowerFunctionBody(
  caller: Context,
  syntax: Syntax<'fn'>,
  args: Operand[],
  returns?: Type,
): Statement[] {
  const context: Context = {
    ...caller,
    scope: { names: new Map() },
    out: [],
    callers: [...caller.callers, syntax],
    returns,
    loopEnds: [],
    allowed: { return: true },
  };
  syntax.params.forEach((parameter, index) =>
    placed(context.module, parameter, () => {
      const name = parameter.name.decl.ident.originalName;
      const arg = args[index];
      const silent = 'place' in arg || caller.callers.length === 0;
      declareName(context, name, silent ? arg : defineLocal(context, parameter.name, { name }, arg));
    }),
  );
  lowerStatements(context, syntax.body.body);
  if (returns && exitsOf(context.out).has('next')) {
    placed(context.module, syntax, () =>
      invalid(`'${syntax.name.ident.originalName}' can end without a return.`),
    );
  }
  return context.out;
}
