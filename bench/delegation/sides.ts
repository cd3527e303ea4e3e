// The two ways to put a question to a model. Both use the product's client, so only the prompt and the tools differ.
import { isCallAsText } from "@/lib/ai/agent/answer-faults";
import type { ModelSpanData } from "@/lib/ai/agent/records";
import { GAP_TOOL } from "@/lib/ai/agent/report-gap";
import { ServerModel } from "@/lib/ai/models/client/server-model";
import { legalName } from "@/lib/ai/models/protocol/tool-schemas";
import type { ExecutionDetail } from "@/lib/core/execution-views";
import type { JsonObject } from "@/lib/core/json";
import type { AssistantMessage, TokenUsage } from "@/lib/core/model";
import type { Page } from "@/lib/core/page";
import type { ResultView } from "@/lib/features/evaluations/views";
import { DEFAULT_CONNECTION_OPTIONS, type ConnectionApi } from "@/lib/projects/connection-schema";
import { line, start, superAgent } from "@/test/documents";
import { runEvaluation, type Product } from "../run-evaluation";
import { publish } from "../workloads";
import type { Case } from "./cases";

export interface Target {
  api: ConnectionApi;
  base_url: string;
  model: string;
  api_key: string | null;
  max_tokens: number | null;
}

export interface FirstTurn {
  /** By the names that the question gave its tools. A call that was written as text has no arguments. */
  calls: { name: string; arguments: JsonObject }[];
  text: string;
  prompt_tokens: number;
}

/** A slow server may read a prompt for minutes before its first word. */
const SETTINGS = { temperature: 0, idle_timeout_seconds: 600 };

export async function askBare(item: Case, { api_key, ...target }: Target): Promise<FirstTurn> {
  const model = new ServerModel("Bare", {
    options: { ...DEFAULT_CONNECTION_OPTIONS, ...SETTINGS, ...target },
    secrets: { apiKey: api_key, headers: {} },
    trusted: true,
  });
  const tools = item.tools.map((tool) => ({ ...tool, name: legalName(tool.name) }));
  const { message, usage } = await model.complete(
    { purpose: "turn", messages: [{ role: "user", content: item.message }], tools },
    { signal: new AbortController().signal },
  );
  const names = tools.map(({ name }) => name);
  return firstTurn(item, names, message, usage);
}

/** Publishes the tools in a new project, and evaluates a front door that has no instructions. */
export async function askThroughProduct(
  { post, get }: Product,
  item: Case,
  target: Target,
): Promise<FirstTurn> {
  const project = await post("/projects", { name: item.id });
  await post(`/projects/${project.id}/llm-configs`, { name: "Model", ...SETTINGS, ...target });
  for (const { name, description, parameters } of item.tools)
    await publish(post, project.id, line(name, [start(parameters)], { description }));
  // The first reply overdraws this budget, so the run ends there and no second turn is paid for.
  const frontDoor = line("Front door", [superAgent()], { budget: { max_tokens: 1 } });
  const workflow_id = await publish(post, project.id, frontDoor);
  const set = await post(`/projects/${project.id}/evaluation-sets`, { name: "BFCL", workflow_id });
  const capabilities = item.expected ? [item.expected.name] : [];
  await post(`/evaluation-sets/${set.id}/cases`, {
    cases: [{ question: item.message, capabilities }],
  });
  const evaluation = await runEvaluation({ post, get }, set.id);

  // BFCL also scores the arguments, so the reply is read from the record of the case's run.
  const { data } = (await get(`/evaluations/${evaluation.id}/results`)) as Page<ResultView>;
  const id = data[0]?.execution?.id;
  if (!id) throw new Error(`${item.id} did not run: ${data[0]?.failures[0]?.message}`);
  const run = (await get(`/executions/${id}`)) as ExecutionDetail;
  const step = run.steps.find(({ type }) => type === "orchestrator");
  const spans = (await get(`/executions/${id}/steps/${step?.id}/spans`)) as {
    data: { kind: string; data: ModelSpanData }[];
  };
  const { reply, usage, tools = [] } = spans.data.find(({ kind }) => kind === "model")?.data ?? {};
  if (!reply || !usage) throw new Error(`${item.id} got no reply: ${run.error?.message}`);
  const names = tools.map(({ name }) => name).filter((name) => name !== GAP_TOOL.name);
  return firstTurn(item, names, reply, usage);
}

/** `offered` are the names that the model saw, in the order of the question's tools. */
function firstTurn(
  { tools }: Case,
  offered: string[],
  { content, tool_calls }: AssistantMessage,
  usage: TokenUsage,
): FirstTurn {
  // Reporting a gap is how the product calls nothing.
  const gap = tool_calls.find(({ name }) => name === GAP_TOOL.name);
  const calls = tool_calls
    .filter(({ name }) => name !== GAP_TOOL.name)
    .map((call) => ({
      name: tools[offered.indexOf(call.name)]?.name ?? call.name,
      arguments: call.arguments,
    }));
  if (calls.length === 0 && isCallAsText(content, offered))
    calls.push({ name: "(written as text)", arguments: {} });
  return {
    calls,
    text: content || (gap ? JSON.stringify(gap.arguments) : ""),
    prompt_tokens: usage.input_tokens,
  };
}
