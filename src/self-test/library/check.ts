import { bitsOf, type Values } from '../../cpu/values.ts';
import type { Tuning } from '../../primitives/context.ts';
import type { Gpu } from '../../primitives/index.ts';

/** The library on one device, and how many values each of its kernels takes in a tile. */
export interface Subject {
  gpu: Gpu;
  tiles: { tree: number; chain: number; sort: number };
}

export interface Rig extends Subject {
  /** The same kernels with the smallest tiles, so that little data crosses every boundary. */
  small: Subject;
  tuned(changes: Partial<Tuning>): Subject;
  /** The library on a new device of the same kind, for a check that ends it. */
  onSpareDevice(): Promise<Subject>;
}

/** Rejects, with what went wrong, unless the library does what the name says. */
export interface Check {
  name: string;
  run(rig: Rig): Promise<void>;
}

/** Gives the members of a list their types. */
export function listChecks(checks: Check[]): Check[] {
  return checks;
}

export function expectTrue(holds: boolean, complaint: string): void {
  if (!holds) throw new Error(complaint);
}

export function expectNumbers(label: string, found: ArrayLike<number>, expected: ArrayLike<number>): void {
  expectTrue(found.length === expected.length, `${label}: ${found.length} values, not ${expected.length}.`);
  for (let index = 0; index < expected.length; index++) {
    if (found[index] !== expected[index]) {
      throw new Error(`${label}: value ${index} is ${found[index]}, not ${expected[index]}.`);
    }
  }
}

/** Tells −0 from 0, and one NaN from another. */
export function expectBits(label: string, found: Values | undefined, expected: Values): void {
  expectTrue(found?.constructor === expected.constructor, `${label}: not a ${expected.constructor.name}.`);
  expectNumbers(`${label}, as bits`, bitsOf(found as Values), bitsOf(expected));
}

export async function expectRefusal(work: () => unknown, cause: RegExp): Promise<void> {
  try {
    await work();
  } catch (error) {
    const { message } = error as Error;
    return expectTrue(cause.test(message), `Refused with "${message}", not with ${cause}.`);
  }
  throw new Error(`Accepted, though it should be refused with ${cause}.`);
}
