import type { Warning } from "@/lib/core/errors";
import { plainError, plainWarnings } from "@/lib/core/plain-words";
import type { RunError } from "@/lib/core/run";
import type { Actor, Role } from "@/lib/platform/access/actor";

interface Outcome {
  error: RunError | null;
  warnings?: Warning[];
}

/** A run as its reader is told of it. A key belongs to a program, whose author needs the cause. */
export function wordedFor<Run extends Outcome>(actor: Actor, role: Role, run: Run): Run {
  if (actor.kind !== "user" || role !== "member") return run;
  const { error, warnings } = run;
  return {
    ...run,
    error: error && { code: error.code, message: plainError(error), node_id: null },
    ...(warnings && { warnings: plainWarnings(warnings) }),
  };
}
