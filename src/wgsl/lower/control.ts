// Branches, loops and returns.
import { concrete, convert, isConstant } from '../conversions.ts';
import { invalid } from '../errors.ts';
import type { Clause, Constant, Decision, Expression, Loop, Statement } from '../form.ts';
import type { ExpressionSyntax, Syntax } from '../parse.ts';
import { isInteger, typeName } from '../types.ts';
import { type Context, emit, nested, placed, settled, siteAt, type Span } from './context.ts';
import { withGuards } from './exits.ts';
import { lowerConstant, lowerTest, lowerValue } from './expressions.ts';
import { lowerBlock, lowerStatements } from './statements.ts';

function decision(context: Context, span: Span, name: string, test: Expression): Decision {
  return { test: settled(context, test), site: siteAt(context, span, 'branch', { name, type: test.type }) };
}

/** A constant condition decides nothing while the kernel runs, so it causes no event. */
function emitBranch(
  context: Context,
  name: string,
  condition: ExpressionSyntax,
  sides: () => [ifTrue: Statement[], ifFalse: Statement[]],
): void {
  const test = lowerTest(context, condition);
  if (isConstant(test)) return emit(context, { kind: 'block', body: sides()[test.value ? 0 : 1] });
  const decided = decision(context, condition, name, test);
  const [ifTrue, ifFalse] = sides();
  emit(context, withGuards({ kind: 'if', ...decided, ifTrue, ifFalse, guards: false }));
}

export function lowerIf(context: Context, syntax: Syntax<'if'>): void {
  emitBranch(context, 'if', syntax.condition, () => {
    const ifTrue = lowerBlock(context, syntax.body);
    const otherwise = nested(context);
    if (syntax.else) lowerStatements(otherwise, syntax.else.kind === 'if' ? [syntax.else] : syntax.else.body);
    return [ifTrue, otherwise.out];
  });
}

export function lowerSwitch(context: Context, syntax: Syntax<'switch'>): void {
  const selector = lowerValue(context, syntax.selector);
  const cases = syntax.clauses.map(({ selectors }) =>
    selectors.flatMap((each) => (each === 'default' ? [] : [lowerConstant(context, each)])),
  );
  const typed = [selector, ...cases.flat()].find(({ type }) => typeName(type) !== 'abstract-int');
  const { type } = concrete(typed ?? selector);
  if (type.kind !== 'scalar' || !isInteger(type.scalar)) invalid('A switch works on u32 or i32.');
  const decided = decision(context, syntax.selector, 'switch', convert(selector, type));

  const inside = { ...context, allowed: { ...context.allowed, break: true } };
  const clauses = syntax.clauses.map(({ selectors, body }, index): Clause => ({
    values: cases[index].map((each) => (convert(each, type) as Constant).value as number),
    isDefault: selectors.includes('default'),
    body: lowerBlock(inside, body),
  }));
  if (clauses.filter(({ isDefault }) => isDefault).length !== 1)
    invalid('A switch needs exactly one default.');
  emit(context, withGuards({ kind: 'switch', ...decided, clauses, guards: false }));
}

export function lowerLoop(context: Context, syntax: Syntax<'for' | 'while' | 'loop'>): void {
  const position = context.module.text.locate(syntax.start);
  const name = `${syntax.kind}:${position.line}`;
  const marks = context.module.marks.isMarkedLoop(syntax.start) && {
    turn: siteAt(context, syntax, 'turn', { name }),
    end: siteAt(context, syntax, 'loop-end', { name }),
  };
  const outer = nested(context, { out: context.out });
  if (syntax.kind === 'for' && syntax.init) lowerStatements(outer, [syntax.init]);

  const head = nested(outer);
  if (syntax.kind !== 'loop' && syntax.condition) {
    emitBranch(head, syntax.kind, syntax.condition, () => [[], [{ kind: 'break' }]]);
  }
  const body = nested(outer, {
    allowed: { ...context.allowed, break: true, continue: true },
    loopEnds: marks ? [marks.end, ...context.loopEnds] : context.loopEnds,
  });
  if (marks) emit(body, { kind: 'mark', site: marks.turn });
  const ending = syntax.kind === 'loop' ? syntax.continuing : undefined;
  lowerStatements(
    body,
    syntax.body.body.filter((statement) => statement !== ending),
  );

  const continuing = nested(ending ? body : outer, { allowed: {} });
  const loop: Loop = {
    kind: 'loop',
    position,
    head: head.out,
    body: body.out,
    continuing: continuing.out,
    guards: false,
  };
  if (syntax.kind === 'for' && syntax.update) lowerStatements(continuing, [syntax.update]);
  if (ending) loop.breakIf = lowerContinuing(continuing, ending);
  emit(context, withGuards(loop));
  if (marks) emit(context, { kind: 'mark', site: marks.end });
}

function lowerContinuing(context: Context, { body, breakIf }: Syntax<'continuing'>): Decision | undefined {
  const statements = body.body.filter(
    (each) => !(each.kind === 'break' && breakIf && each.condition === breakIf),
  );
  lowerStatements(context, statements);
  return breakIf && decision(context, breakIf, 'break if', lowerTest(context, breakIf));
}

export function lowerReturn(context: Context, syntax: Syntax<'return'>): void {
  const { returns, allowed, module } = context;
  const given = syntax.value;
  if (!allowed.return) invalid('A continuing block cannot return.');
  if (returns && !given) invalid(`This must return ${typeName(returns)}.`);
  const value =
    given &&
    placed(module, given, () =>
      convert(lowerValue(context, given), returns ?? invalid('This function returns nothing.')),
    );
  for (const site of context.loopEnds) emit(context, { kind: 'mark', site });
  emit(context, { kind: 'return', value });
}
