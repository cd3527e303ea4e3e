import { z } from "zod";
import { offlinePlanner } from "@/lib/ai/planner/offline-planner";
import { StepError } from "@/lib/core/errors";
import type { Model, ModelReply } from "@/lib/core/model";
import { parseRequest } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { connectionUpdateSchema } from "@/lib/projects/connection-schema";
import {
  applyUpdate,
  NEW_CONNECTION,
  stateOf,
  type ConnectionState,
} from "@/lib/projects/stored-connection";
import {
  checkStructuredOutput,
  checkToolCall,
  checkToolResult,
  type Ask,
} from "./connection-checks";
import { authorizeConnection } from "./connections";
import type { Adaptation } from "./protocol/adaptations";
import { safeQuote } from "./safe-quote";

const connectionCheckSchema = z
  .object({
    name: z.enum(["tool_call", "tool_result", "structured_output"]),
    status: z
      .enum(["passed", "warning", "failed", "skipped"])
      .describe(
        "A `warning` passed, but only after the server had refused what the connection is set to.",
      ),
    code: z.string().nullable().describe("The error's code, if it failed."),
    message: z.string().nullable(),
    duration_ms: z.number().nullable(),
  })
  .meta({ id: "ConnectionCheck" });
export type ConnectionCheck = z.infer<typeof connectionCheckSchema>;

export const connectionTestSchema = z
  .object({
    ok: z.boolean().describe("No check failed."),
    checks: z.array(connectionCheckSchema),
  })
  .meta({ id: "ConnectionTest" });
export type ConnectionTest = z.infer<typeof connectionTestSchema>;

/** A saved connection, or a new one in a project. */
export type TestTarget = { id: string } | { projectId: string };

const CHECK_SECONDS = 90;
const LONGEST_MESSAGE = 1000;
/** After one of these, another request would only fail in the same way. */
const FATAL = [
  "address_blocked",
  "model_unreachable",
  "model_auth",
  "model_quota",
  "model_stalled",
];
const STEPS_DOWN: Partial<Record<Adaptation, string>> = {
  loose_output_schema: "It worked only with a schema that is not strict.",
  no_output_schema: "It worked only in JSON mode, so set structured output to that.",
  no_output_format: "It worked only with the prompt alone asking for JSON.",
};

/**
 * Tries the connection as it would be with `changes` saved, and saves nothing. So, as in an update,
 * its stored key does not go to a changed address.
 */
export async function testConnection(
  actor: Actor,
  target: TestTarget,
  changes: unknown,
): Promise<ConnectionTest> {
  const { projectId, name, before } = await authorizeTarget(actor, target);
  const update = parseRequest(connectionUpdateSchema, changes);
  const state = applyUpdate(before, update, actor.instanceAdmin);
  const trial = new Trial(state);
  const model =
    state.options.api === "offline"
      ? offlinePlanner(projectId)
      : await trial.open(update.name ?? name);

  let calling: ModelReply | undefined;
  await trial.check("tool_call", model, async (ask) => (calling = await checkToolCall(ask)));
  const called = calling;
  await trial.check("tool_result", model, called && ((ask) => checkToolResult(ask, called)));
  const hasOutput = state.options.structured_output !== "none";
  await trial.check("structured_output", model, hasOutput ? checkStructuredOutput : undefined);
  return { ok: trial.checks.every(({ status }) => status !== "failed"), checks: trial.checks };
}

async function authorizeTarget(
  actor: Actor,
  target: TestTarget,
): Promise<{ projectId: string; name: string; before: ConnectionState }> {
  if ("id" in target) {
    const row = await authorizeConnection(actor, target.id, "admin");
    return { projectId: row.projectId, name: row.name, before: stateOf(row) };
  }
  await authorizeProject(actor, target.projectId, "admin");
  return { projectId: target.projectId, name: "New connection", before: NEW_CONNECTION };
}

class Trial {
  readonly checks: ConnectionCheck[] = [];
  private stepDown: string | null = null;

  constructor(private readonly state: ConnectionState) {}

  /** Somebody is waiting for the outcome, so nothing is retried. */
  async open(name: string): Promise<Model> {
    const { ServerModel } = await import("./client/server-model");
    return new ServerModel(name, this.state, {
      retries: { attempts: 1, rateLimitMs: 0 },
      onAdapt: (adaptation, refusal) => {
        const step = STEPS_DOWN[adaptation];
        if (step) this.stepDown = `${step} The server said: ${refusal}`;
      },
    });
  }

  /** Without `run`, the check is skipped. */
  async check(
    name: ConnectionCheck["name"],
    model: Model,
    run?: (ask: Ask) => Promise<unknown>,
  ): Promise<void> {
    if (!run || this.checks.some(({ code }) => code && FATAL.includes(code))) {
      this.checks.push({ name, status: "skipped", code: null, message: null, duration_ms: null });
      return;
    }
    const started = performance.now();
    const outcome = await this.outcomeOf(model, run);
    this.checks.push({ name, ...outcome, duration_ms: Math.round(performance.now() - started) });
  }

  private async outcomeOf(
    model: Model,
    run: (ask: Ask) => Promise<unknown>,
  ): Promise<Pick<ConnectionCheck, "status" | "code" | "message">> {
    const deadline = new AbortController();
    const late = new StepError(
      "model_stalled",
      `The model had not finished after ${CHECK_SECONDS} s.`,
    );
    const timer = setTimeout(() => deadline.abort(late), CHECK_SECONDS * 1000);
    try {
      await run((request) => model.complete(request, { signal: deadline.signal }));
      return { status: this.stepDown ? "warning" : "passed", code: null, message: this.stepDown };
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      const message = safeQuote(error.message, this.state.secrets, LONGEST_MESSAGE);
      return { status: "failed", code: error.code, message };
    } finally {
      clearTimeout(timer);
    }
  }
}
