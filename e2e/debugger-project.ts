import type { Answer, RecordedRequest } from "@/test/model-server";

interface Node {
  id: string;
  type: string;
  config?: object;
}

/** Start, the given nodes and End, in a line. */
export function line(name: string, nodes: Node[], start: object = {}) {
  const all = [{ id: "start", type: "start", config: start }, ...nodes, { id: "end", type: "end" }];
  const edges = all.slice(1).map(({ id }, index) => ({ source: all[index]!.id, target: id }));
  return { name, nodes: all, edges };
}

const takes = (field: string) => ({
  input_schema: { type: "object", required: [field], properties: { [field]: { type: "string" } } },
});
const set = (id: string, name: string, values: object) => ({
  id,
  type: "set",
  config: { name, values },
});

export const DESK = line("Desk", [
  { id: "desk", type: "orchestrator", config: { name: "Receptionist", instructions: "Be brief." } },
]);
const LEAVE = line("Leave", [set("count", "Count days", { days_left: 12 })], takes("employee"));
const RATES = line(
  "Rates",
  [set("rate", "Find rate", { city: "{{ input.city }}", euros: 62 })],
  takes("city"),
);

/** Takes the branch `urgent` when the message says so, and fails there. */
export const TRIAGE = {
  name: "Triage",
  nodes: [
    { id: "start", type: "start" },
    {
      id: "sort",
      type: "condition",
      config: {
        name: "Is it urgent?",
        cases: [
          { id: "urgent", rules: [{ left: "input.message", op: "contains", right: "urgent" }] },
        ],
      },
    },
    set("page", "Page somebody", { number: "{{ vars.phone }}" }),
    set("queue", "Queue it", { queued: true }),
    { id: "end", type: "end" },
  ],
  edges: [
    { source: "start", target: "sort" },
    { source: "sort", target: "page", branch: "urgent" },
    { source: "sort", target: "queue", branch: "else" },
    { source: "page", target: "end" },
    { source: "queue", target: "end" },
  ],
};

const usage = { input: 1000, output: 100 };

/** Calls Leave and Rates at once, and then answers. */
export function delegate({ toolResults }: RecordedRequest): Answer {
  if (toolResults.length > 0) return { text: "You have **12 days** left.", usage };
  const calls = [
    { name: "uc_leave", arguments: { employee: "E-7" } },
    { name: "uc_rates", arguments: { city: "Berlin" } },
  ];
  return { calls, usage };
}

export type DebuggerProject = Awaited<ReturnType<typeof createProject>>;

/** A project with a front door, Desk, over Leave and Rates, and a draft. Made over the REST API. */
export async function createProject(product: { url: string; adminKey: string }, modelUrl: string) {
  async function api(path: string, body?: object) {
    const response = await fetch(`${product.url}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${product.adminKey}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  const { id } = await api("/projects", { name: "Debugging" });
  const url = `${product.url}/projects/${id}`;
  const runs = `${url}/runs`;

  async function publish(document: object): Promise<string> {
    const workflow = await api(`/projects/${id}/workflows`, document);
    await api(`/workflows/${workflow.id}/publish`, {});
    return workflow.id;
  }

  /** Waits for the run's end, unless `more` has `wait: false`. */
  async function run(workflowId: string, message = "Leave, and Berlin?", more: object = {}) {
    const body = { input: { message }, wait: true, ...more };
    const execution = await api(`/workflows/${workflowId}/executions`, body);
    return { id: execution.id as string, url: `${runs}/${execution.id}` };
  }

  await api(`/projects/${id}/llm-configs`, {
    name: "Scripted",
    base_url: modelUrl,
    model: "scripted-1",
    default: true,
    input_price_per_million: 2,
    output_price_per_million: 10,
  });
  await publish(LEAVE);
  await publish(RATES);
  const draft = (await api(`/projects/${id}/workflows`, line("Unfinished", []))).id as string;
  return { id: id as string, url, runs, desk: await publish(DESK), draft, api, publish, run };
}
