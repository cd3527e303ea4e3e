import { execFile, type ExecFileException, type ExecFileOptions } from "node:child_process";
import { promisify } from "node:util";

/**
 * Whether a child died of a signal that was meant for this process. Ctrl-C goes to the whole group,
 * which even a detached child belongs to for an instant. Such a death says nothing of the child.
 */
export function wasInterrupted(signal: string | null | undefined): boolean {
  return signal === "SIGINT" || signal === "SIGTERM" || signal === "SIGHUP";
}

/** What a short command prints, or null if it fails. */
export async function probe(
  program: string,
  words: string[],
  user: Pick<ExecFileOptions, "uid" | "gid"> | null = null,
): Promise<string | null> {
  try {
    return (await promisify(execFile)(program, words, { ...user, cwd: "/" })).stdout;
  } catch (error) {
    return wasInterrupted((error as ExecFileException).signal) ? probe(program, words, user) : null;
  }
}
