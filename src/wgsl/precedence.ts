// wesl keeps operands and operators in order, but not always in the right groups: it reads `i < 2 * t + 2` as
// `(i < 2 * t) + 2`, and lets `a & b == c` pass. So each chain of operators is grouped again here.
import { invalid } from './errors.ts';
import type { ExpressionSyntax, Syntax } from './parse.ts';

type Binary = Syntax<'binary-expression'>;
type Operator = Binary['operator'];

const LOOSEST_FIRST = ['&& ||', '& | ^', '== != < <= > >=', '<< >>', '+ -', '* / %'].map((level) =>
  level.split(' '),
);
const [LOGICAL, BITWISE, COMPARISON, SHIFT] = LOOSEST_FIRST.keys();

const levelOf = ({ value }: Operator): number => LOOSEST_FIRST.findIndex((level) => level.includes(value));

const regrouped = new WeakSet<Binary>();

/** The same chain as WGSL groups it, with each operator as `code` has it. */
export function regroup(chain: Binary, code: string): Binary {
  if (regrouped.has(chain)) return chain;
  const operands: ExpressionSyntax[] = [];
  const operators: Operator[] = [];

  function joinDownTo(level: number): void {
    while (operators.length > 0 && levelOf(operators[operators.length - 1]) >= level) {
      const [left, right] = operands.splice(-2);
      operands.push(join(left, operators.pop()!, right));
    }
  }

  const pending: (ExpressionSyntax | Operator)[] = [chain];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (!('kind' in next)) {
      joinDownTo(levelOf(next));
      operators.push({ span: next.span, value: code.slice(...next.span) as Operator['value'] });
    } else if (next.kind === 'binary-expression') {
      pending.push(next.right, next.operator, next.left);
    } else {
      operands.push(next);
    }
  }
  joinDownTo(0);
  return operands[0] as Binary;
}

function join(left: ExpressionSyntax, operator: Operator, right: ExpressionSyntax): Binary {
  for (const side of [left, right]) {
    if (side.kind === 'binary-expression' && !mayHold(operator, side.operator)) {
      invalid(`Mixing '${operator.value}' and '${side.operator.value}' needs parentheses.`);
    }
  }
  const joined: Binary = {
    kind: 'binary-expression',
    operator,
    left,
    right,
    start: left.start,
    end: right.end,
  };
  regrouped.add(joined);
  return joined;
}

function mayHold(outer: Operator, inner: Operator): boolean {
  switch (levelOf(outer)) {
    case LOGICAL:
      return inner.value === outer.value || levelOf(inner) > BITWISE;
    case BITWISE:
      return inner.value === outer.value;
    case COMPARISON:
      return levelOf(inner) > COMPARISON;
    case SHIFT:
      return false;
    default:
      return true;
  }
}
