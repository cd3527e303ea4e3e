import { StepError } from "@/lib/core/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { exceededLimit, pastLimit } from "@/lib/core/limits";
import type { NodeExecutor } from "@/lib/core/node-context";
import { settings } from "@/lib/platform/settings/settings";
import { CodePool } from "./code-pool";
import type { CodeConfig } from "./definition";
import { invalidReturn } from "./failures";
import {
  TIME_LIMIT_MS,
  type CodeFailure,
  type CodeOutcome,
  type ConsoleSpanData,
} from "./messages";

const pool = new CodePool({ lanes: 2, threads: 24, threadsAnOwner: 16 });

export const executor: NodeExecutor<CodeConfig> = {
  run: async ({ code }, { run, previous, outputs, scope, record, checkpoint, signal }) => {
    // A failure is kept as a value, so that what the code printed is kept with it.
    const { lines, ...ending } = await checkpoint("code", async () => {
      const globals = {
        input: JSON.stringify(run.input),
        previous: JSON.stringify(previous),
        nodes: JSON.stringify(outputs),
        vars: JSON.stringify(scope.find("vars") ?? {}),
        user: JSON.stringify(scope.find("user") ?? null),
      };
      const job = { code, owner: run.workflowId, globals, timeoutMs: TIME_LIMIT_MS };
      const result = await pool.run(job, signal);
      return { lines: result.lines, ...readOutcome(result.outcome) };
    });
    const failure = "error" in ending ? ending.error : null;
    const data: ConsoleSpanData = { lines, failed_line: failure?.line ?? null };
    if (lines.length > 0 || data.failed_line !== null) {
      const status = failure ? "failed" : "succeeded";
      record.span({ key: "console", kind: "console", name: "Console", status, data });
    }
    if ("error" in ending) throw new StepError(ending.error.code, ending.error.message);
    return ending;
  },
};

function readOutcome(outcome: CodeOutcome): { output: JsonObject } | { error: CodeFailure } {
  if ("error" in outcome) return outcome;
  const { limits } = settings();
  const tooLong = outcome.json.length > limits.payloadBytes;
  const output = tooLong ? null : (JSON.parse(outcome.json) as Json);
  const exceeded = tooLong ? "payloadBytes" : exceededLimit(output, limits);
  if (!exceeded) return isJsonObject(output) ? { output } : invalidReturn();
  const message = `What the code returned ${pastLimit(limits, exceeded)}`;
  return { error: { code: "limit_exceeded", message, line: null } };
}
