import { expose } from 'comlink';
import { type Diagnostic, KernelError, type KernelFault } from '../trace/kernel-error.ts';
import { searchEndings } from './search.ts';
import { simulate } from './simulator.ts';

/** A thrown error reaches the other side as its message alone, so a KernelError goes as data. */
export type Reply<Value> = { value: Value } | { fault: KernelFault; diagnostics: Diagnostic[] };

function replying<Args extends unknown[], Value>(
  work: (...args: Args) => Value,
): (...args: Args) => Reply<Value> {
  return (...args) => {
    try {
      return { value: work(...args) };
    } catch (error) {
      if (error instanceof KernelError) return { fault: error.fault, diagnostics: error.diagnostics };
      throw error;
    }
  };
}

const service = { simulate: replying(simulate), searchEndings: replying(searchEndings) };

export type Service = typeof service;

expose(service);
