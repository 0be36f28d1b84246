export const EXIT = { holds: 0, doesNotHold: 1, unusableInput: 2 } as const;

/** Prints a check's result, as JSON when asked, and sets the exit code from it. */
export function conclude(holds: boolean, result: { json: unknown; text: string }, asJson?: boolean): void {
  console.log(asJson ? JSON.stringify(result.json) : result.text);
  process.exitCode = holds ? EXIT.holds : EXIT.doesNotHold;
}
