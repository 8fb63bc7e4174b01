import { invalid } from '../errors.ts';
import type { Memory, TypedKernel } from '../form.ts';
import { readMarks } from '../marks.ts';
import { parseModule } from '../parse.ts';
import type { KernelText } from '../text.ts';
import { type Meaning, type Module, placed, topContext } from './context.ts';
import { lowerEntry } from './entries.ts';
import { attributeOf, type Global, globalName, lowerGlobal } from './globals.ts';
import { checkAssertion, refuseWesl } from './statements.ts';

const GLOBAL_KINDS = ['alias', 'struct', 'const', 'override', 'gvar', 'fn'];

export function lowerModule(text: KernelText): TypedKernel {
  const declarations = parseModule(text);
  const globals = new Map<string, Global>();
  const meanings = new Map<string, Meaning | 'pending'>();

  const module: Module = {
    text,
    marks: readMarks(text),
    shape: { variables: [], sites: [] },
    siteIds: new Map(),
    variableIds: new Map(),
    memoryCount: 0,
    depth: 0,
    global(name) {
      const syntax = globals.get(name);
      const known = meanings.get(name);
      if (known === 'pending') invalid(`'${name}' is defined in terms of itself.`);
      if (known || !syntax) return known;
      meanings.set(name, 'pending');
      try {
        const meaning = placed(module, syntax, () => lowerGlobal(topContext(module), syntax));
        meanings.set(name, meaning);
        return meaning;
      } catch (error) {
        meanings.delete(name);
        throw error;
      }
    },
  };

  for (const declaration of declarations) {
    if (declaration.kind === 'synthetic' || declaration.kind === 'directive' || declaration.kind === 'assert')
      continue;
    placed(module, declaration, () => {
      if (!GLOBAL_KINDS.includes(declaration.kind)) invalid(`'${declaration.kind}' is not WGSL.`);
      const global = declaration as Global;
      refuseWesl(global);
      if (globals.has(globalName(global))) invalid(`'${globalName(global)}' is declared twice.`);
      globals.set(globalName(global), global);
    });
  }

  // Variables take their places in the order of the text, whatever the code names first.
  const bound = [...globals].flatMap(([name, { kind }]) => {
    const meaning = kind === 'gvar' ? module.global(name) : undefined;
    const memory = meaning?.kind === 'reference' ? (meaning.place.root as Memory) : undefined;
    return memory?.slot ? [memory] : [];
  });
  for (const declaration of declarations) {
    if (declaration.kind === 'assert')
      placed(module, declaration, () => checkAssertion(topContext(module), declaration));
  }
  const entries = [...globals.values()].flatMap((global) =>
    global.kind === 'fn' && attributeOf(global, 'compute')
      ? [placed(module, global.name, () => lowerEntry(module, global, globals))]
      : [],
  );
  return { shape: module.shape, entries, bound };
}
