// An instance with one of each thing that a backup or a migration could lose.
import { setTimeout as sleep } from "node:timers/promises";
import { database } from "@/lib/platform/db/client";
import { newKey, newMember, PASSWORD } from "./accounts";
import { Project, type Api } from "./api-client";
import {
  agent,
  byPurpose,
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
import { fillFeatures } from "./stored-features";
import { decision, supervisor } from "./teams";
import { startService } from "./web-service";

/** What COPY has to escape, and what an encoding could spoil. */
export const AWKWARD_TEXT = "Grüße\t\\N \\. 日本 🙂\r\n\\.\n'end'";

export type Stored = Awaited<ReturnType<typeof fillInstance>>;

const lookUp = (id: string, path: string) =>
  http(id, path, { base_url: "{{ vars.service }}", credential: "shop" });

/**
 * It waits inside the Supervisor, after every kind of checkpoint. `side` is on a branch, so it is a
 * DBOS workflow of its own.
 */
function longRun(itemId: string) {
  const nodes = [
    start(fields({ message: "string", list: "array" })),
    lookUp("order", "/order"),
    agent(),
    subWorkflow(itemId, { input: { n: 0 } }),
    forEach(itemId),
    lookUp("side", "/side"),
    supervisor("boss", ["stock", "ask"]),
    lookUp("stock", "/stock"),
    humanTask("ask", { description: "Approves it" }),
    end({
      order: "{{ order.body }}",
      agent: "{{ agent.response }}",
      sub: "{{ sub }}",
      each: "{{ each.results }}",
      side: "{{ side.body }}",
    }),
  ];
  const paths = ["start > order > agent > sub > each > boss > end", "order > side > boss"];
  return graph("Long run", nodes, paths);
}

/** Gives the ids and keys with which to find it all again. */
export async function fillInstance(api: Api) {
  const project = await api.project();
  const service = await startService(({ url }) => ({ body: { stored: url } }));
  const add = (things: string, body: object) =>
    api.ok("POST", `/projects/${project.id}/${things}`, body);
  const origins = [service.url];
  const credential = await add("credentials", {
    name: "shop",
    type: "bearer",
    token: "shop-token",
    origins,
  });
  await add("variables", { name: "service", value: service.url });

  const decisions = ["stock", "ask"];
  const chat = byPurpose({ memory: remembers(["preference", "Likes tea."]) });
  const delegates = turns([call("uc_item", { n: 7 })], { text: "A stored answer." });
  // Not as the instance admin, whose addresses the guard would let through for ever.
  const { key, api: asAdmin } = await newKey(project, "admin");
  await new Project(asAdmin, project.id).model((request) => {
    if (request.purpose === "routing") return decision(decisions.shift()!);
    const isAnswering = request.purpose !== "memory" && request.toolNames.includes("uc_item");
    if (isAnswering) return delegates(request);
    return request.purpose === "memory" ? chat(request) : { text: "A stored draft." };
  });

  const item = await project.publish(
    line("Item", [
      start(fields({ n: "number" })),
      lookUp("get", "/items/{{ input.n }}"),
      end("{{ get.body }}"),
    ]),
  );
  const door = await project.publish(line("Door", [superAgent()]));
  const long = await project.publish(longRun(item.id));
  const member = await newMember(project, "member");

  const file = await project.upload("note.txt", AWKWARD_TEXT, { user_id: "ann" });
  const message = { message: AWKWARD_TEXT, user_id: "ann", wait: true };
  // A preference is kept only if the user has said it.
  await api.ok("POST", `/workflows/${door.id}/messages`, { ...message, message: "I like tea." });
  const sent = await api.ok("POST", `/workflows/${door.id}/messages`, message);
  const run = await api.run(long, { message: "Order it.", list: [1, 2] });
  if (run.status !== "waiting")
    throw new Error(`The run is not waiting: ${JSON.stringify(run.error)}`);
  const features = await fillFeatures(api, service.url);
  await untilRemembered(api, door.id);
  // A session would otherwise end in 30 days.
  await database().pool.query("UPDATE sessions SET expires_at = '2999-01-01'");

  return {
    project: project.id,
    member: { email: member.email, password: PASSWORD, cookie: member.cookie },
    key,
    credential: credential.id as string,
    file: file.id as string,
    item: item.id as string,
    door: door.id as string,
    conversation: sent.conversation_id as string,
    run: run.id as string,
    features,
  };
}

/** The memory pass outlives its run. */
async function untilRemembered(api: Api, doorId: string): Promise<void> {
  const busy = "SELECT FROM dbos.workflow_status WHERE status IN ('PENDING', 'ENQUEUED')";
  for (let tries = 0; tries < 1000; tries++) {
    const { entries } = await api.ok("GET", `/workflows/${doorId}/nodes/agent/memory?user_id=ann`);
    if (entries.length > 0 && !(await database().pool.query(busy)).rowCount) return;
    await sleep(25);
  }
  throw new Error("The memory pass did not end.");
}
