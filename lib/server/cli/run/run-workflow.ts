import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, StartError } from "@/lib/core/errors";
import type { ExecutionDetail, ExecutionView } from "@/lib/core/execution-views";
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";
import { isFinal } from "@/lib/core/run";
import { isTimeZone } from "@/lib/core/workflow/cron";
import { connect, isUnreachable, type Client } from "../client";
import { printable } from "../printable";
import type { ServerOptions } from "../server-options";
import { stopSignal } from "../stop-signal";
import { checkAttachments, placeFiles, uploadAttachments } from "./attach";
import { Progress } from "./progress";
import { findTarget, readWorkflowFile } from "./target";

export interface RunOptions extends ServerOptions {
  message?: string;
  input?: string;
  attach?: string[];
  user?: string;
  group?: string[];
  json?: boolean;
}

const SLOWEST_POLL_MS = 500;
/** A run survives a restart of its server, so the command waits this long for one. */
const PATIENCE_MS = 60_000;
const LEFT_WAITING = 3;
const INTERRUPTED = 130;

/** Progress goes to stderr and the answer to stdout. A run that does not succeed sets the exit code. */
export async function runWorkflow(workflow: string, options: RunOptions): Promise<void> {
  const { attach = [], user, group } = options;
  if (group && !user) throw new StartError("--group needs a --user to belong to.");
  const input = inputOf(options);
  await checkAttachments(attach);
  const document = await readWorkflowFile(workflow);
  const signal = stopSignal();
  const client = await connect(options);
  try {
    const target = await findTarget(client, workflow, document, options);
    const schema = attach.length > 0 ? await target.inputSchema() : null;
    const files = await uploadAttachments(client, target.projectId, attach, user);
    const given = schema ? placeFiles(schema, input, files) : { input };
    if (!signal.aborted) {
      const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
      const timezone = isTimeZone(timeZone) ? timeZone : undefined;
      const body = {
        ...given,
        user_id: user,
        user_groups: group,
        timezone,
        document: document ?? undefined,
      };
      const { id } = await client.call<ExecutionView>("POST", target.path, body);
      const execution = await follow(client, id, signal);
      if (execution.status === "waiting") return reportWaiting(execution, options);
      report(execution, options);
      if (client.runsHere) await awaitFollowUps(client, id, signal);
    }
    if (signal.aborted) process.exitCode = INTERRUPTED;
  } finally {
    await client.close();
  }
}

function inputOf({ message, input = "{}" }: RunOptions): JsonObject {
  let fields: unknown;
  try {
    fields = parseExactly(input);
  } catch (error) {
    throw new StartError(`--input is not valid JSON: ${messageOf(error)}`);
  }
  if (!isJsonObject(fields))
    throw new StartError('--input must be a JSON object, such as {"city": "Berlin"}.');
  return message === undefined ? fields : { ...fields, message };
}

/** Until the run is final, or waits with no server to take its answer. Ctrl-C cancels it. */
async function follow(client: Client, id: string, signal: AbortSignal): Promise<ExecutionDetail> {
  const progress = new Progress(client);
  let lastHeard = Date.now();
  for (let pause = 20; ; pause = Math.min(2 * pause, SLOWEST_POLL_MS)) {
    try {
      if (signal.aborted) await client.call("POST", `/executions/${id}/cancel`);
      const execution = await client.call<ExecutionDetail>("GET", `/executions/${id}`);
      await progress.show(execution);
      if (isFinal(execution.status)) return execution;
      if (execution.status === "waiting" && client.runsHere) return execution;
      lastHeard = Date.now();
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      if (signal.aborted || Date.now() - lastHeard > PATIENCE_MS) {
        throw new StartError(`${messageOf(error)} The run ${id} goes on when the server is back.`);
      }
    }
    await sleep(pause);
  }
}

/** A memory pass goes on after its run is final. */
async function awaitFollowUps(client: Client, id: string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const { steps } = await client.call<ExecutionDetail>("GET", `/executions/${id}`);
    if (steps.every(({ spans }) => spans.every(({ status }) => status !== "running"))) return;
    await sleep(50);
  }
}

function report(execution: ExecutionDetail, { json }: RunOptions): void {
  const { status, error, warnings, output } = execution;
  for (const { code, message } of warnings)
    console.error(printable(`Warning (${code}): ${message}`));
  if (error) {
    const place = error.node_id ? ` at ${error.node_id}` : "";
    console.error(
      printable(`The run ended as ${status}${place} (${error.code}): ${error.message}`),
    );
  }
  // A prose answer of the planner says so itself. Declared outputs cannot.
  if (execution.offline_planner && !answerOf(output).includes("not a language model")) {
    const link = `/projects/${execution.project_id}/settings/models`;
    console.error(
      `This run used the offline planner, which is not a language model. Connect one at ${link}.`,
    );
  }
  if (json) console.log(JSON.stringify(execution, null, 2));
  else if (status === "succeeded")
    console.log(process.stdout.isTTY ? printable(answerOf(output)) : answerOf(output));
  if (status !== "succeeded") process.exitCode = 1;
}

function reportWaiting(execution: ExecutionDetail, { json }: RunOptions): void {
  console.error(
    `The run ${execution.id} is waiting. It goes on once you start Switchboard and answer its task, if it has one.`,
  );
  if (json) console.log(JSON.stringify(execution, null, 2));
  process.exitCode = LEFT_WAITING;
}

function answerOf(output: Json): string {
  const answer =
    isJsonObject(output) && Object.keys(output).length === 1 ? (output.response ?? output) : output;
  return typeof answer === "string" ? answer : JSON.stringify(output, null, 2);
}
