// Short ways to write the documents that tests run.
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import type { Answer, Script } from "./model-server";

export interface TestNode {
  id: string;
  type: string;
  config?: object;
}

export const start = (input_schema?: object): TestNode => ({
  id: "start",
  type: "start",
  config: { input_schema },
});
export const end = (output?: unknown, id = "end"): TestNode => ({
  id,
  type: "end",
  config: { output },
});
export const set = (id: string, values: object = {}): TestNode => ({
  id,
  type: "set",
  config: { values },
});
export const http = (id: string, url: string, config = {}): TestNode => ({
  id,
  type: "http",
  config: { url, ...config },
});
export const superAgent = (config = {}): TestNode => ({
  id: "agent",
  type: "orchestrator",
  config,
});
export const agent = (config = {}): TestNode => ({ id: "agent", type: "agent", config });

export const humanTask = (id: string, config = {}): TestNode => ({
  id,
  type: "human_task",
  config: { title: id, ...config },
});

export const subWorkflow = (workflow_id: string, config = {}): TestNode => ({
  id: "sub",
  type: "sub_workflow",
  config: { workflow_id, ...config },
});
/** Passes each of `input.list` as `n`. */
export const forEach = (workflow_id: string, config = {}): TestNode => ({
  id: "each",
  type: "for_each",
  config: { source: "input.list", item_field: "n", workflow_id, ...config },
});

/** A Condition whose one case is called `yes`. */
export function condition(id: string, left: string, op: string, right?: unknown): TestNode {
  return {
    id,
    type: "condition",
    config: { cases: [{ id: "yes", rules: [{ left, op, right }] }] },
  };
}

/** A Start schema from `{ name: type or schema }`. A name that ends in `?` is optional. */
export function fields(types: Record<string, string | object>): object {
  const entries = Object.entries(types);
  return {
    type: "object",
    required: entries.map(([name]) => name).filter((name) => !name.endsWith("?")),
    properties: Object.fromEntries(
      entries.map(([name, type]) => [
        name.replace("?", ""),
        typeof type === "string" ? { type } : type,
      ]),
    ),
  };
}

/** Edges are written `a > b > c`, with `a:branch` for a branch. */
export function graph(name: string, nodes: TestNode[], paths: string[], more = {}) {
  const edges = paths.flatMap((path) => {
    const stops = path.split(" > ").map((stop) => stop.split(":"));
    return stops
      .slice(1)
      .map(([target], index) => ({ source: stops[index]![0], branch: stops[index]![1], target }));
  });
  return JSON.parse(JSON.stringify({ name, nodes, edges, ...more }));
}

/** The nodes one after another, with a plain Start and End unless they are given. */
export function line(name: string, middle: TestNode[] = [], more = {}) {
  const nodes = [...middle];
  if (nodes[0]?.type !== "start") nodes.unshift(start());
  if (nodes.at(-1)?.type !== "end") nodes.push(end());
  return graph(name, nodes, [nodes.map(({ id }) => id).join(" > ")], more);
}

export const call = (name: string, args: unknown = { message: "hi" }) => ({
  name,
  arguments: args,
});

/** A model that gives these answers in turn, by how far the conversation has come, and then "Done." */
export function turns(...answers: (Answer | Answer["calls"])[]): Script {
  return ({ body }) => {
    const answer = answers[body.messages.filter(({ role }) => role === "assistant").length];
    return Array.isArray(answer) ? { calls: answer } : (answer ?? { text: "Done." });
  };
}

/** A model that answers each purpose in its own way. By default it remembers nothing, and says "Done." */
export function byPurpose(scripts: Record<string, Script>): Script {
  return (request) => {
    const fallback = request.purpose === "memory" ? remembers() : turns();
    return (scripts[request.purpose ?? ""] ?? fallback)(request);
  };
}

/** A memory pass that proposes these `[kind, content, replaces?]`. */
export function remembers(...entries: string[][]): Script {
  const proposed = entries.map(([kind, content, replaces = null]) => ({ kind, content, replaces }));
  return () => ({ text: JSON.stringify({ entries: proposed }) });
}

/** The names of the workflows that a request offered, without the product's own tools. */
export function offered({ toolNames }: { toolNames: string[] }): string[] {
  return toolNames.filter((name) => name.startsWith("uc_"));
}

export function blankDocument(name: string): WorkflowDocument {
  return {
    format: 1,
    name,
    nodes: [
      { id: "start", type: "start" },
      { id: "end", type: "end" },
    ],
    edges: [{ source: "start", target: "end" }],
  };
}

/** The body of an import that publishes these documents. */
export function importOf(documents: object[]) {
  const files = documents.map((it, index) => ({ name: `${index}.json`, text: JSON.stringify(it) }));
  return { files, publish: true };
}

/** Gives sample requests when it is asked for those, and otherwise follows the script. */
export function draftingExamples(script: Script, examples = ["Can I take Friday off?"]): Script {
  return (request) =>
    request.body.messages[0]?.content?.includes('{"examples"')
      ? { text: JSON.stringify({ examples }) }
      : script(request);
}
