/** A failure that the user can mend. Its message gives the cause and the remedy; no stack is shown. */
export class DriftError extends Error {
  override readonly name: string = "DriftError";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Ours, or the system's about a file: both say in their message what is wrong. Each bundle has its own class, so the name tells. */
export const isExpected = (error: unknown): error is Error =>
  error instanceof Error && (error.name === "DriftError" || "syscall" in error);
