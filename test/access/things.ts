// What `{name}` stands for in a row.
import { randomUUID } from "node:crypto";
import { startProposal } from "@/lib/features/author/proposals";
import { createConversation } from "@/lib/features/conversations/conversations";
import { startExecution } from "@/lib/features/executions/start";
import type { UserActor } from "@/lib/platform/access/actor";
import { callbackAddress } from "@/lib/platform/access/callback-address";
import { prisma } from "@/lib/platform/db/client";
import { invite, newKey, withHeaders } from "../accounts";
import { Project, stepOf, type Body } from "../api-client";
import { end, line } from "../documents";
import { newSet } from "../evaluations";
import { storeGap } from "../gaps";
import { newCollection } from "../knowledge";
import type { Caller } from "./callers";
import { untilQuiet, type World } from "./world";

export interface Scene extends World {
  /** The caller or, for one from outside the project, a member whose things they ask for. */
  owner: Caller;
  isAllowed: boolean;
  /** What the request is sent with. */
  headers: Record<string, string>;
}

export type Maker = (scene: Scene) => unknown;

let count = 0;
const fresh = (): string => `name${++count}`;

const add = ({ api, project }: Scene, kind: string, body: unknown): Promise<Body> =>
  api.ok("POST", `/projects/${project.id}/${kind}`, body);

async function run({ actor }: Caller, { id }: Body, input: object, more = {}): Promise<string> {
  return (await startExecution(actor!, id, { input, wait: true, ...more }, { trigger: "api" })).id;
}

/** A person's task is assigned to them. A key has those of its role in its own runs. */
async function task({ workflows }: Scene, owner: Caller) {
  const message = owner.actor?.kind === "user" ? owner.actor.email : "member";
  const executionId = await run(owner, workflows.ask, { message });
  return prisma().wait.findFirstOrThrow({ where: { executionId } });
}

async function file({ api, project }: Scene, { headers }: Caller, fields = {}): Promise<string> {
  const theirs = new Project(withHeaders(api, headers), project.id);
  return (await theirs.upload("note.txt", "Some words.", fields)).id;
}

async function conversation({ workflows }: Scene, { actor }: Caller, body = {}): Promise<string> {
  return (await createConversation(actor!, workflows.echo.id, body)).id;
}

async function memory({ project, workflows }: Scene, userKind: string, userId: string) {
  const place = { projectId: project.id, workflowId: workflows.door.id, nodeId: "agent" };
  const entry = { kind: "fact", content: "Likes tea.", executionId: "pruned", test: false };
  const data = { id: randomUUID(), createdAt: new Date(), userKind, userId, ...place, ...entry };
  return (await prisma().memory.create({ data })).id;
}

/** Its vectors are never due, or the project's broken embedding connection would keep changing it. */
async function collection(project: Project, body = {}) {
  const made = await newCollection(project, body);
  const data = { vectorsDueAt: new Date("2100-01-01") };
  await prisma().collection.update({ where: { id: made.id }, data });
  return made;
}

/** Read, or a row that deletes it would leave the indexer to change its collection during the next row. */
async function document(project: Project, fields = {}): Promise<string> {
  const { id } = await (await collection(project)).put("a.txt", "Words.", fields);
  await untilQuiet();
  return id;
}

const echoSet = ({ project, workflows }: Scene) =>
  newSet(project, workflows.echo, [{ question: "hi" }]);

/** Nothing, for a caller who could not have asked for one. */
async function proposal({ api, workflows }: Scene, { actor, role }: Caller): Promise<string> {
  if (actor?.kind !== "user" || role === "member") return "none";
  const { execution_id } = await startProposal(actor, fresh(), workflows.echo.id, {
    request: "Hi",
  });
  return (await api.final({ id: execution_id })).id;
}

const idOf = ({ actor }: Caller): string => (actor as UserActor).id;
const acting = ({ callers }: Scene): Caller => callers.find(({ name }) => name === "acting key")!;
const ANN = { user_id: "ann" };

/** Made once, or once for each caller if the name starts with `own`. No row may use one up. */
export const LASTING: Record<string, Maker> = {
  project: ({ project }) => project.id,
  workflow: ({ workflows }) => workflows.echo.id,
  door: ({ workflows }) => workflows.door.id,
  loop: ({ workflows }) => workflows.loop.id,
  /** Its slug. */
  unpublished: async ({ project }) => (await project.draft(line("Unpublished"))).slug,
  modelUrl: ({ model }) => model.url,
  botToken: ({ slack }) => slack.tokens.bot_token,
  appToken: ({ slack }) => slack.tokens.app_token,
  mcpUrl: ({ mcp }) => mcp.url,
  mcpOrigin: ({ mcp }) => mcp.origin,
  /** One that no caller is in. */
  strangeProject: async ({ api }) => (await api.project()).id,
  closedCollection: async ({ project }) => (await collection(project, { groups: ["board"] })).id,
  closedDocument: async ({ project }) => document(project, { groups: "board" }),
  ownQuestion: ({ owner, workflows }) => run(owner, workflows.echo, { message: "hi" }),
  evaluation: async (scene) => (await (await echoSet(scene)).evaluate()).id,
  othersCase: async (scene) => {
    const set = await newSet(scene.project, scene.workflows.echo);
    await set.addRuns([
      { id: await run(scene.colleague, scene.workflows.echo, { message: "hi" }) },
    ]);
    return (await set.cases())[0].id;
  },
  ownRun: ({ owner, workflows }) => run(owner, workflows.loop, { list: [1] }),
  othersRun: ({ colleague, workflows }) => run(colleague, workflows.loop, { list: [1] }),
  externalRun: (scene) => run(acting(scene), scene.workflows.loop, { list: [1] }, ANN),
  ownProposal: (scene) => proposal(scene, scene.owner),
  ownFailedRun: async ({ owner, project }) =>
    run(owner, await project.publish(line(fresh(), [end("{{ vars.gone }}")])), { message: "hi" }),
  othersOpenTask: async (scene) => (await task(scene, scene.colleague)).id,
  ownOpenTask: async (scene) => (await task(scene, scene.owner)).id,
  // The path has a segment for each of these, so the table needs a name for it.
  version: () => 1,
  node: () => "agent",
  trigger: () => "hook",
  slug: () => "echo",
};

/** From the value of another thing. */
export const DERIVED: Record<string, [from: string, (value: string, scene: Scene) => unknown]> = {
  othersGap: ["othersRun", (id, { project }) => storeGap(project.id, id)],
  ownStep: ["ownRun", async (id, { api }) => stepOf(await api.execution({ id }), "each").id],
  othersStep: ["othersRun", async (id, { api }) => stepOf(await api.execution({ id }), "each").id],
};

/** Made anew for each request that may succeed. */
export const FRESH: Record<string, Maker> = {
  fresh,
  draft: async ({ project }) => (await project.draft(line(fresh()))).id,
  published: async ({ project }) => (await project.publish(line(fresh()))).id,
  embedded: async ({ api, workflows }) => {
    await api.ok("PUT", `/workflows/${workflows.echo.id}/embed`, {
      origins: ["https://a.example"],
    });
    return workflows.echo.id;
  },
  hook: async ({ api, workflows }) => {
    const path = `/workflows/${workflows.echo.id}/triggers/hook`;
    return (await api.ok("PATCH", path, { enabled: true })).url.split("/").at(-1);
  },
  connection: async (scene) => {
    const body = { name: fresh(), base_url: scene.model.url, model: "scripted" };
    return (await add(scene, "llm-configs", body)).id;
  },
  localConnection: async (scene) =>
    (await add(scene, "llm-configs", { name: fresh(), api: "local", model: "/no/model" })).id,
  credential: async (scene) => {
    const body = { name: fresh(), type: "bearer", token: "a-token", origins: [scene.mcp.origin] };
    return (await add(scene, "credentials", body)).id;
  },
  collection: async ({ project }) => (await collection(project)).id,
  set: async (scene) => (await echoSet(scene)).id,
  case: async (scene) => (await (await echoSet(scene)).cases())[0].id,
  spareEvaluation: async (scene) => (await (await echoSet(scene)).evaluate()).id,
  /** Once no evaluation is going, as a project may have only a few. */
  idleSet: async (scene) => {
    await untilQuiet();
    return (await echoSet(scene)).id;
  },
  document: async ({ project }) => document(project),
  variable: async (scene) => (await add(scene, "variables", { name: fresh(), value: 1 })).name,
  storeKey: async ({ api, project }) =>
    (await api.ok("PUT", `/projects/${project.id}/store/${fresh()}`, { value: 1 })).key,
  callback: async (scene) => {
    const { executionId } = await task(scene, scene.colleague);
    return callbackAddress({ id: executionId }, "wait").split("/").at(-1);
  },
  key: async ({ project }) => (await newKey(project, "member")).id,
  invitation: async (scene) => (await add(scene, "invitations", { role: "member" })).id,
  /** To a third project, so that accepting it changes nobody's role in the first. */
  invitationToken: async ({ api }) => invite(await api.project(), "member"),
  member: async ({ project }) => {
    const memberships = { create: { projectId: project.id, role: "member" as const } };
    const data = { id: randomUUID(), name: "Spare", email: `${fresh()}@example.com`, memberships };
    return (await prisma().user.create({ data })).id;
  },
  /** The project itself for a refusal. Otherwise a new one, in which the caller has the same role. */
  spareProject: async ({ api, project, owner, isAllowed, headers }) => {
    if (!isAllowed) return project.id;
    const [spare, role] = [await api.project(), owner.role!];
    if (headers.authorization) headers.authorization = `Bearer ${(await newKey(spare, role)).key}`;
    else await prisma().member.create({ data: { projectId: spare.id, userId: idOf(owner), role } });
    return spare.id;
  },
  othersLatestRun: ({ colleague, workflows }) => run(colleague, workflows.echo, { message: "hi" }),
  ownTask: async (scene) => (await task(scene, scene.owner)).id,
  othersTask: async (scene) => (await task(scene, scene.colleague)).id,
  ownWaitingRun: async (scene) => (await task(scene, scene.owner)).executionId,
  othersWaitingRun: async (scene) => (await task(scene, scene.colleague)).executionId,
  ownFile: (scene) => file(scene, scene.owner),
  othersFile: (scene) => file(scene, scene.colleague),
  externalFile: (scene) => file(scene, acting(scene), ANN),
  ownConversation: (scene) => conversation(scene, scene.owner),
  othersConversation: (scene) => conversation(scene, scene.colleague),
  externalConversation: (scene) => conversation(scene, acting(scene), ANN),
  ownMemory: (scene) => memory(scene, "member", idOf(scene.owner)),
  othersMemory: (scene) => memory(scene, "member", idOf(scene.colleague)),
  /** The id of a member of whom something is remembered. */
  remembered: async (scene) => {
    await memory(scene, "member", idOf(scene.colleague));
    return idOf(scene.colleague);
  },
  /** Of the external user `ann`. */
  externalMemory: (scene) => memory(scene, "external", "ann"),
};
