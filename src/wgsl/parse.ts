import { type AbstractElem, parseSrcModule } from 'wesl/core';
import { KernelError } from '../trace/kernel-error.ts';
import type { KernelText } from './text.ts';

/** A node of the parser's tree, by its kind. */
export type Syntax<Kind extends AbstractElem['kind']> = Extract<AbstractElem, { kind: Kind }>;
export type { ExpressionElem as ExpressionSyntax, Statement as StatementSyntax } from 'wesl/core';

const LESS_THAN =
  /<(?<!<<|\b(?:array|atomic|bitcast|ptr|var|vec\d|mat\dx\d|texture_\w+)(?:\s|\/\*[^*]*\*\/)*<)(?![<=])/g;

/**
 * The top-level declarations. wesl takes the `<` of `u32(i<j)>c` for the start of a template, so it is
 * shown `>` instead, which parses alike. Operators must therefore be read from the text, by their span.
 */
export function parseModule({ code, locate }: KernelText): AbstractElem[] {
  const src = code.replace(LESS_THAN, '>');
  const { moduleElem, diagnostics } = parseSrcModule({ src, modulePath: 'kernel', debugFilePath: 'kernel' });
  // wesl drops what it cannot parse and goes on, so any error must end the matter.
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) {
    throw new KernelError(
      'invalid',
      errors.map(({ message, start }) => ({ message, ...locate(start) })),
    );
  }
  return moduleElem.decls;
}
