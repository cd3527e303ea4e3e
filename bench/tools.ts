// Publishes every tool of the Berkeley Function Calling Leaderboard's `multiple` as a workflow, and
// checks what agents are offered. Usage: npx tsx bench/tools.ts <folder that holds BFCL_v4_multiple.json>
import { Ajv } from "ajv";
import type { Candidate } from "@/lib/ai/capabilities/views";
import { ServerModel } from "@/lib/ai/models/client/server-model";
import { messageOf } from "@/lib/core/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import type { ToolSpec } from "@/lib/core/model";
import { validateInput } from "@/lib/core/workflow/validate-input";
import { definitions as nodeDefinitions } from "@/lib/nodes/definitions";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { setSettings } from "@/lib/platform/settings/settings";
import { DEFAULT_CONNECTION_OPTIONS, type ConnectionApi } from "@/lib/projects/connection-schema";
import { setNodeTypes } from "@/lib/projects/node-types";
import { line, start } from "@/test/documents";
import { TEST_SECRET } from "@/test/keys";
import { startModelServer } from "@/test/model-server";
import { cleanUp, startServer } from "@/test/process";
import { dataFolder, readAnswers, readQuestions, type Question } from "./bfcl";
import { apiOf } from "./workloads";

const folder = dataFolder("tools");
const questions = readQuestions(folder, "multiple");
const answers = readAnswers(folder);
const keyOf = (tool: ToolSpec): string => JSON.stringify(tool);
/** Some names have several definitions, and each is published. */
const definitions = new Map(
  questions.flatMap((question) => question.function).map((tool) => [keyOf(tool), tool]),
);
const workflowIds = new Map<string, string>();
const offered = new Map<string, ToolSpec>();
const faults: string[] = [];
const ajv = new Ajv({ strict: false });

setSettings({ ...readSettings({}), secret: TEST_SECRET });
setNodeTypes(nodeDefinitions);
const server = await startServer();
const model = await startModelServer(() => ({ text: "Done." }));
const post = apiOf(server.url, server.adminKey);

/** Prints how many items pass. A check fails by throwing. */
async function measure<Item extends { name: string } | { id: string }>(
  what: string,
  items: Item[],
  check: (item: Item) => unknown,
): Promise<void> {
  const before = faults.length;
  for (const item of items) {
    try {
      await check(item);
    } catch (error) {
      faults.push(`${"id" in item ? item.id : item.name} (${what}): ${messageOf(error)}`);
    }
  }
  console.log(`| ${what} | ${items.length - (faults.length - before)}/${items.length} |`);
}

async function publish(projectId: string, tool: ToolSpec): Promise<void> {
  const document = line(tool.name, [start(tool.parameters)], { description: tool.description });
  const { id } = await post(`/projects/${projectId}/workflows`, document);
  await post(`/workflows/${id}/publish`, {});
  workflowIds.set(keyOf(tool), id);
}

async function readOffer(projectId: string): Promise<void> {
  const headers = { authorization: `Bearer ${server.adminKey}` };
  const reply = await fetch(`${server.url}/api/v1/projects/${projectId}/capabilities`, { headers });
  const { data } = (await reply.json()) as { data: Candidate[] };
  for (const { workflow_id, published } of data) {
    if (published?.tool) offered.set(workflow_id, published.tool);
  }
}

function offeredFor(definition: ToolSpec): ToolSpec {
  const tool = offered.get(workflowIds.get(keyOf(definition)) ?? "");
  if (!tool) throw new Error("It is not offered.");
  return tool;
}

function checkLegal(definition: ToolSpec): void {
  const { name, description, parameters } = offeredFor(definition);
  const namesakes = [...offered.values()].filter((tool) => tool.name === name);
  if (!/^[\w-]{1,64}$/.test(name) || namesakes.length > 1) throw new Error(`Its name is ${name}.`);
  if (description === "" || description.length > 1024)
    throw new Error("Its description is empty or too long.");
  checkSchema(parameters);
}

function checkSchema(schema: Record<string, unknown> | undefined): void {
  if (schema?.type !== "object") throw new Error("It does not take an object.");
  if (!ajv.validateSchema(schema)) throw new Error(ajv.errorsText());
}

async function checkOnWire(api: ConnectionApi, definition: ToolSpec): Promise<void> {
  const options = { ...DEFAULT_CONNECTION_OPTIONS, api, base_url: model.url, model: "m" };
  const client = new ServerModel(api, {
    options,
    secrets: { apiKey: null, headers: {} },
    trusted: true,
  });
  model.requests.length = 0;
  await client.complete(
    {
      purpose: "turn",
      messages: [{ role: "user", content: "Hi" }],
      tools: [offeredFor(definition)],
    },
    { signal: new AbortController().signal },
  );
  const [first] = model.requests;
  if (first?.refused) throw new Error(first.refused);
  checkSchema(first?.body.tools?.[0]?.function.parameters);
}

/** The labels list accepted values at every depth. `choice` picks one, or the last where there are fewer. */
function chosen(labelled: Json, choice: number): Json {
  if (Array.isArray(labelled)) return labelled.map((item) => chosen(item, choice));
  if (!isJsonObject(labelled)) return labelled;
  const entries = Object.entries(labelled).flatMap(([name, accepted]) => {
    const values = (Array.isArray(accepted) ? accepted : [accepted]).filter(
      (value) => value !== "",
    );
    const value = values[Math.min(choice, values.length - 1)];
    return value === undefined ? [] : [[name, chosen(value, choice)]];
  });
  return Object.fromEntries(entries);
}

function checkAnswer(question: Question, every: boolean): void {
  const [[name, labels] = ["", {}]] = Object.entries(
    answers.get(question.id)?.ground_truth[0] ?? {},
  );
  const definition = question.function.find((tool) => tool.name === name);
  if (!definition) throw new Error(`Its answer calls "${name}", which it does not offer.`);
  const schemas: JsonObject[] = [definition.parameters, offeredFor(definition).parameters];
  const choices = every ? mostChoices(labels) : 1;
  for (let choice = 0; choice < choices; choice += 1) {
    const input = chosen(labels, choice);
    for (const checked of schemas.map((schema) => validateInput(schema, input))) {
      if (checked.ok) continue;
      throw new Error(
        `${checked.problems.map(({ message }) => message).join(" ")} ${name} ${JSON.stringify(input)}`,
      );
    }
  }
}

function mostChoices(labels: Json): number {
  if (typeof labels !== "object" || labels === null) return 1;
  return Math.max(
    Array.isArray(labels) ? labels.length : 1,
    ...Object.values(labels).map(mostChoices),
  );
}

try {
  const tools = [...definitions.values()];
  const project = await post("/projects", { name: "Tools" });
  console.log(
    `${new Set(tools.map(({ name }) => name)).size} names, ${tools.length} definitions\n`,
  );
  console.log("| check | passed |\n| --- | --- |");
  await measure("publishes", tools, (tool) => publish(project.id, tool));
  await readOffer(project.id);
  await measure("is offered as a legal, distinct tool", tools, checkLegal);
  await measure("is legal on Chat Completions", tools, (tool) => checkOnWire("chat", tool));
  await measure("is legal on the Responses API", tools, (tool) => checkOnWire("responses", tool));
  await measure("the first right answer validates", questions, (item) => checkAnswer(item, false));
  await measure("every accepted value validates", questions, (item) => checkAnswer(item, true));
  console.log(["", ...faults].join("\n"));
} finally {
  await model.close();
  await cleanUp();
}
