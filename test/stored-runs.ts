// Runs that are parked or in flight in each way there is, for an upgrade to finish.
import { setTimeout as sleep } from "node:timers/promises";
import { newKey } from "./accounts";
import { Project, stepOf, type Api, type Body } from "./api-client";
import {
  call,
  end,
  fields,
  forEach,
  graph,
  http,
  humanTask,
  line,
  remembers,
  start,
  subWorkflow,
  superAgent,
  turns,
} from "./documents";
import type { RecordedRequest, Script } from "./model-server";
import { NEVER, startService } from "./web-service";

export type StoredRuns = Awaited<ReturnType<typeof leaveRuns>>;

/** Such as `run-agent turn 2`. Each run's message is its name. */
export function describeRequest({ body, purpose }: RecordedRequest): string {
  const turn = body.messages.filter(({ role }) => role === "assistant").length + 1;
  return `${/run-[a-z]+/.exec(JSON.stringify(body.messages))![0]} ${purpose} ${turn}`;
}

/** Pays once, answers, and remembers. */
export const paysOnce: Script = (request) => {
  const [message] = describeRequest(request).split(" ");
  const script =
    request.purpose === "memory"
      ? remembers(["preference", "Likes tea."])
      : turns([call("uc_pay", { message })]);
  return script(request);
};

const STUCK_REQUESTS = ["run-agent turn 2", "run-memory memory 1"];
const STUCK_CALLS = 5;

const at = (id: string) =>
  http(id, `/{{ input.message }}/${id}`, { base_url: "{{ vars.service }}" });
const outputOf = (...ids: string[]) => end(ids.map((id) => `{{ ${id}.body.stored }}`));
const each = (workflowId: string) => [
  start(fields({ list: "array" })),
  forEach(workflowId, { item_field: "message", concurrency: 2 }),
  end("{{ each.results }}"),
];

async function publishAll(project: Project): Promise<Record<string, Body>> {
  const publish = (name: string, nodes: Body[]) => project.publish(line(name, nodes));
  await publish("Pay", [at("pay"), outputOf("pay")]);
  const top = await publish("Top", [
    at("before"),
    humanTask("ask"),
    at("after"),
    outputOf("before", "after"),
  ]);
  const flight = await publish("Flight", [
    at("before"),
    at("stuck"),
    at("after"),
    outputOf("before", "after"),
  ]);
  const branching = (name: string, middle: Body, more: Body[], paths: string[]) =>
    project.publish(
      graph(
        name,
        [
          start(),
          at("main"),
          at("before"),
          middle,
          at("after"),
          ...more,
          outputOf("main", "before", "after"),
        ],
        ["start > main > end", `start > before > ${middle.id} > after > end`, ...paths],
      ),
    );
  const input = { message: "{{ input.message }}" };
  const answer = end("{{ agent.response }}");
  const door = await publish("Door", [superAgent(), answer]);
  return {
    top,
    branch: await branching("Branch", humanTask("ask"), [], []),
    child: await publish("Child", [at("parent"), subWorkflow(top.id, { input }), end("{{ sub }}")]),
    each: await publish("Each", each(top.id)),
    approval: await publish("Approval", [superAgent({ approval_capability_ids: ["pay"] }), answer]),
    remember: await publish("Remember", [superAgent(), humanTask("ask"), answer]),
    flight,
    branches: await branching(
      "Branches",
      at("stuck"),
      [at("stuck2"), humanTask("ask")],
      ["main > stuck2 > end", "start > ask > end"],
    ),
    items: await publish("Items", each(flight.id)),
    agent: door,
    memory: door,
  };
}

/** Resolves when each run has got as far as it can. */
export async function leaveRuns(api: Api) {
  const project = await api.project();
  const service = await startService(({ url }) =>
    url.includes("/stuck") ? NEVER : { body: { stored: `old ${url}` } },
  );
  await api.ok("POST", `/projects/${project.id}/variables`, {
    name: "service",
    value: service.url,
  });
  // Not as the instance admin, whose addresses the guard would let through for ever.
  const { api: asAdmin } = await newKey(project, "admin");
  const model = await new Project(asAdmin, project.id).model((request) =>
    STUCK_REQUESTS.includes(describeRequest(request)) ? NEVER : paysOnce(request),
  );

  const runs: Record<string, string> = {};
  for (const [name, workflow] of Object.entries(await publishAll(project))) {
    const message = `run-${name}`;
    const input = ["each", "items"].includes(name)
      ? { list: [`${message}-1`, `${message}-2`] }
      : { message };
    runs[name] = (await api.start(workflow, input, { user_id: name })).id;
  }

  const stuck = () => service.requests.filter(({ url }) => url.includes("/stuck"));
  const read = (name: string) => api.execution({ id: runs[name]! });
  const parked = ["top", "branch", "child", "each", "approval", "remember"];
  for (let tries = 0; ; tries++) {
    const asked = model.requests.map(describeRequest);
    const areParked = (await Promise.all(parked.map(read))).every(
      ({ status }) => status === "waiting",
    );
    const areStuck =
      stuck().length === STUCK_CALLS && STUCK_REQUESTS.every((it) => asked.includes(it));
    if (areParked && areStuck && stepOf(await read("branches"), "ask")?.status === "waiting") break;
    if (tries === 300)
      throw new Error(`The runs got only as far as ${[...service.paths(), ...asked]}.`);
    await sleep(100);
  }
  const keys = Object.fromEntries(
    stuck().map(({ url, headers }) => [url, headers["idempotency-key"]]),
  );
  return { project: project.id, runs, service: service.url, keys, killedAt: Date.now() };
}
