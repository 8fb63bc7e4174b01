/** Puts the name of a box before the errors of reading it. */
export function about<Result>(label: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw new Error(`${label}: ${(cause as Error).message}`, { cause });
  }
}
