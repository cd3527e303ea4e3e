import { z } from "zod";
import { offlinePlanner } from "@/lib/ai/planner/offline-planner";
import { withDeadline } from "@/lib/core/deadline";
import { RequestError, StepError } from "@/lib/core/errors";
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
import { listModels } from "./client/list-models";
import { ServerModel } from "./client/server-model";
import {
  checkStructuredOutput,
  checkToolCall,
  checkToolResult,
  type Ask,
} from "./connection-checks";
import { authorizeConnection } from "./connections";
import { tryEmbedding } from "./embedding/embedder";
import { nextStepAfter } from "./next-step";
import type { Adaptation } from "./protocol/adaptations";
import { safeQuote } from "./safe-quote";

const connectionCheckSchema = z
  .object({
    name: z.enum(["tool_call", "tool_result", "structured_output", "embedding"]),
    status: z
      .enum(["passed", "warning", "failed", "skipped"])
      .describe(
        "A `warning` passed, but only after the server had refused what the connection is set to.",
      ),
    code: z.string().nullable().describe("The error's code, if it failed."),
    message: z.string().nullable(),
    next_step: z.string().nullable().describe("What to do about it, if it failed."),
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

export const serverModelsSchema = z
  .object({ models: z.array(z.string()).describe("In alphabetical order, 1,000 at most.") })
  .meta({ id: "ServerModels" });
export type ServerModels = z.infer<typeof serverModelsSchema>;

/** A saved connection, or a new one in a project. */
export type TestTarget = { id: string } | { projectId: string };

type Check = (signal: AbortSignal) => Promise<unknown>;
type Outcome = Omit<ConnectionCheck, "name" | "duration_ms">;

const SKIPPED: Outcome = { status: "skipped", code: null, message: null, next_step: null };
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
  loose_output_schema: "It worked only without a strict schema.",
  no_output_schema: "It worked only in JSON mode, so set structured output to that.",
  no_output_format: "It worked only with the prompt alone asking for JSON.",
};

/**
 * Tries the connection as it would be with `changes` saved, and saves nothing. So, as in an update,
 * its stored key does not go to a changed address. Once `signal` aborts, the rest is skipped.
 */
export async function testConnection(
  actor: Actor,
  target: TestTarget,
  changes: unknown,
  signal: AbortSignal,
): Promise<ConnectionTest> {
  const { projectId, name, before } = await authorizeTarget(actor, target);
  const update = parseRequest(connectionUpdateSchema, changes);
  const state = applyUpdate(before, update, actor.instanceAdmin);
  const trial = new Trial(state, signal);
  const { kind, api, structured_output } = state.options;
  const shownName = update.name ?? name;
  if (kind === "embedding") {
    await trial.check("embedding", (limited) => tryEmbedding(shownName, state, limited));
  } else {
    const model = api === "offline" ? offlinePlanner(projectId) : trial.open(shownName);
    await checkChat(trial, model, structured_output !== "none");
  }
  return { ok: trial.checks.every(({ status }) => status !== "failed"), checks: trial.checks };
}

async function checkChat(trial: Trial, model: Model, hasOutput: boolean): Promise<void> {
  const asking =
    (run: (ask: Ask) => Promise<unknown>): Check =>
    (signal) =>
      run((request) => model.complete(request, { signal }));
  let calling: ModelReply | undefined;
  await trial.check(
    "tool_call",
    asking(async (ask) => (calling = await checkToolCall(ask))),
  );
  const called = calling;
  await trial.check("tool_result", called && asking((ask) => checkToolResult(ask, called)));
  await trial.check("structured_output", hasOutput ? asking(checkStructuredOutput) : undefined);
}

/** Asks the server what models it has, with `changes` applied as in a test. */
export async function listServerModels(
  actor: Actor,
  target: TestTarget,
  changes: unknown,
  signal: AbortSignal,
): Promise<ServerModels> {
  const { before } = await authorizeTarget(actor, target);
  const update = parseRequest(connectionUpdateSchema, changes);
  if ((update.api ?? before.options.api) === "local") return { models: [] };
  // The list is for choosing the model, so none need be named yet.
  const state = applyUpdate(before, { ...update, model: "any" }, actor.instanceAdmin);
  if (state.options.api === "offline") return { models: [] };
  try {
    return { models: (await listModels(state, signal)).map(({ id }) => id) };
  } catch (error) {
    if (signal.aborted) return { models: [] };
    if (!(error instanceof StepError)) throw error;
    const nextStep =
      error.code === "model_error" ? "Check the base URL, or type the name." : nextStepAfter(error);
    throw new RequestError(422, error.code, `${error.message} ${nextStep}`);
  }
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

  constructor(
    private readonly state: ConnectionState,
    private readonly signal: AbortSignal,
  ) {}

  /** Somebody is waiting for the outcome, so nothing is retried. */
  open(name: string): Model {
    return new ServerModel(name, this.state, {
      retries: { attempts: 1, rateLimitMs: 0 },
      onAdapt: (adaptation, refusal) => {
        const step = STEPS_DOWN[adaptation];
        if (step) this.stepDown = `${step} The server said: ${refusal}`;
      },
    });
  }

  /** Without `run`, the check is skipped. */
  async check(name: ConnectionCheck["name"], run?: Check): Promise<void> {
    if (!run || this.checks.some(({ code }) => code && FATAL.includes(code))) {
      this.checks.push({ name, ...SKIPPED, duration_ms: null });
      return;
    }
    const started = performance.now();
    const outcome = await this.outcomeOf(run);
    this.checks.push({ name, ...outcome, duration_ms: Math.round(performance.now() - started) });
  }

  private async outcomeOf(run: Check): Promise<Outcome> {
    const late = (): StepError =>
      new StepError("model_stalled", `The model had not finished after ${CHECK_SECONDS} s.`);
    try {
      await withDeadline(this.signal, Date.now() + CHECK_SECONDS * 1000, late, run);
      const status = this.stepDown ? "warning" : "passed";
      return { status, code: null, message: this.stepDown, next_step: null };
    } catch (error) {
      if (this.signal.aborted) return SKIPPED;
      if (!(error instanceof StepError)) throw error;
      const message = safeQuote(error.message, this.state.secrets, LONGEST_MESSAGE);
      return { status: "failed", code: error.code, message, next_step: nextStepAfter(error) };
    }
  }
}
