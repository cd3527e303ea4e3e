// A request that succeeds, for every operation of the OpenAPI document.
import { callbackAddress } from "@/lib/platform/access/callback-address";
import { newKey, newMember } from "./accounts";
import type { Api, Body } from "./api-client";
import type { DescribedOperation } from "./api-description";
import { call, fields, forEach, humanTask, line, remembers, start, turns } from "./documents";
import { evaluationExamples } from "./evaluations";
import { storeGap } from "./gaps";
import { newCollection } from "./knowledge";
import { startMcpServer } from "./mcp-server";
import { memoryDoor } from "./memory";
import { useSlack } from "./slack-project";

export interface Example {
  /** By the segment of the path that comes before each parameter. */
  ids?: Record<string, string>;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  /** Sent as JSON, unless it is text or a form. */
  body?: Body;
}

/** Each call makes anew whatever its request uses up. */
export type Examples = Record<string, () => Example | Promise<Example>>;

export type ExampleOf = (operation: DescribedOperation) => Promise<Example>;

const nightly = { id: "nightly", type: "schedule", cron: "0 3 * * *", timezone: "UTC" };

let count = 0;
const fresh = (): string => `name${++count}`;

/** A project that holds one of everything, so that no list is empty. */
async function fillProject(api: Api) {
  const door = await memoryDoor(api);
  const { project, scripts } = door;
  scripts.turn = turns([call("uc_leave")]);
  scripts.memory = remembers(["preference", "Likes tea."]);
  scripts.output = () => ({ text: JSON.stringify({ examples: ["Can I take Friday off?"] }) });
  const file = await project.upload("people.csv", "name,age\nAnn,30\n", { user_id: "ann" });
  const sent = await api.ok("POST", `/workflows/${door.door.id}/messages`, {
    message: "I like tea.",
    user_id: "ann",
  });
  const run = await door.settled({ id: sent.execution_id });
  const item = await project.publish(line("Item", [start(fields({ n: "number" }))]));
  const loop = await project.run(
    line("Loop", [start(fields({ list: "array" })), forEach(item.id)]),
    { list: [1, 2] },
  );
  const asking = await project.publish(line("Asking", [humanTask("ask")]));
  const hooked = await project.publish(
    line("Hooked", [], { triggers: [{ id: "hook", type: "webhook" }] }),
  );
  const add = (kind: string, body: unknown): Promise<Body> =>
    api.ok("POST", `/projects/${project.id}/${kind}`, body);
  const ask = async (): Promise<Body> => {
    const { id } = await api.start(asking, undefined, { wait: true });
    return (await project.tasks("limit=200")).find((task) => task.execution_id === id);
  };
  const mcp = await startMcpServer({ echo: { description: "Says it back." } });
  return { ...door, api, file, sent, run, item, loop, hooked, add, ask, mcp };
}

export type World = Awaited<ReturnType<typeof fillProject>>;

const credential = () => ({
  name: fresh(),
  type: "bearer",
  token: "a-token",
  origins: ["https://api.example.com"],
});
const connection = ({ model }: World) => ({
  name: fresh(),
  base_url: model.url,
  model: "scripted",
});

const storeKey = ({ api, project }: World) =>
  api.ok("PUT", `/projects/${project.id}/store/${fresh()}`, { value: { a: [1] } });

async function sharedIds(world: World): Promise<Record<string, string>> {
  const { project, door, run, file, sent, add, ask } = world;
  const collection = await newCollection(project);
  const document = await collection.put("leave.md", "# Leave\n\nYou have 28 days.");
  await collection.settled();
  return {
    projects: project.id,
    workflows: door.id,
    versions: "1",
    nodes: "agent",
    executions: run.id,
    steps: run.steps.find((step: Body) => step.node_id === "agent").id,
    conversations: sent.conversation_id,
    gaps: await storeGap(project.id, run.id),
    files: file.id,
    collections: collection.id,
    documents: document.id,
    models: "leave",
    users: "nobody",
    members: (await newMember(project, "member")).id,
    keys: (await newKey(project, "member")).id,
    invitations: (await add("invitations", { role: "member" })).id,
    tasks: (await ask()).id,
    credentials: (await add("credentials", credential())).id,
    variables: (await add("variables", { name: fresh(), value: { a: [1] } })).name,
    store: (await storeKey(world)).key,
    "llm-configs": (await add("llm-configs", connection(world))).id,
  };
}

function workflowExamples({ api, project, item }: World): Examples {
  const draft = async () => ({ workflows: (await project.draft(line(fresh()))).id });
  return {
    createProject: () => ({ body: { name: fresh() } }),
    setFeedback: () => ({ body: { rating: "down", comment: "Too vague." } }),
    changeGap: () => ({ body: { dismissed: false } }),
    searchCapabilities: () => ({ body: { query: "leave", limit: 5 } }),
    draftExamples: () => ({ body: { document: line("Leave") } }),
    renameProject: () => ({ body: { name: fresh() } }),
    deleteProject: async () => ({ ids: { projects: (await api.project()).id } }),
    createWorkflow: () => ({ body: line(fresh(), [], { description: "", triggers: [nightly] }) }),
    saveDraft: async () => {
      const { revision, draft } = await api.ok("GET", `/workflows/${item.id}`);
      return {
        ids: { workflows: item.id },
        body: { revision, draft: { ...draft, name: fresh() } },
      };
    },
    changeWorkflows: async () => ({
      body: { workflows: [(await draft()).workflows], add_tags: ["hr"], publish: true },
    }),
    deleteWorkflow: async () => ({ ids: await draft() }),
    publishWorkflow: async () => ({ ids: await draft(), body: { note: "First" } }),
    testWorkflow: async () => {
      const tests = [{ name: "Runs", input: { message: "hi" }, expect: {} }];
      const { id } = await project.draft(line(fresh(), [], { tests }));
      return { ids: { workflows: id }, body: { name: "Runs", callers: false } };
    },
    saveExecutionAsTest: async () => ({
      ids: { executions: (await project.run(line(fresh()))).id },
      body: { name: "Saved", expect: { status: "succeeded" } },
    }),
    unpublishWorkflow: async () => ({
      ids: { workflows: (await project.publish(line(fresh()))).id },
    }),
  };
}

function runExamples({ api, project, door, loop, ask, memory, settled }: World): Examples {
  const ann = { query: { user_id: "ann" } };
  const step = loop.steps.find((it: Body) => it.node_id === "each");
  return {
    startExecution: () => ({
      ids: { workflows: "leave" },
      body: { input: { message: "hi" }, user_id: "bob" },
    }),
    startDocumentExecution: () => ({ body: { document: line("Once"), input: { message: "hi" } } }),
    deleteExecution: async () => ({ ids: { executions: (await project.run(line(fresh()))).id } }),
    setRetention: () => ({ body: { days: 30 } }),
    cancelExecution: async () => ({ ids: { executions: (await ask()).execution_id } }),
    replayExecution: () => ({ ids: { executions: loop.id }, body: { live: false } }),
    listReplays: async () => {
      await api.ok("POST", `/executions/${loop.id}/replay`, { wait: true });
      return { ids: { executions: loop.id } };
    },
    searchTrace: () => ({ query: { q: "leave" } }),
    listItems: () => ({ ids: { executions: loop.id, steps: step.id } }),
    listConversations: () => ann,
    createConversation: () => ({ body: { title: "Leave" } }),
    sendMessage: () => ({ ids: { workflows: "leave" }, body: { message: "hi" } }),
    renameConversation: () => ({ body: { title: fresh() } }),
    deleteConversation: async () => ({
      ids: { conversations: (await api.ok("POST", `/workflows/${door.id}/conversations`)).id },
    }),
    completeTask: async () => ({
      ids: { tasks: (await ask()).id },
      body: { decision: "approved" },
    }),
    reassignTask: () => ({ body: { assignee: "builder" } }),
    callBack: async () => {
      const address = callbackAddress({ id: (await ask()).execution_id }, "wait");
      return { ids: { callbacks: address.split("/").at(-1) }, body: { done: true } };
    },
    uploadFile: () => {
      const body = new FormData();
      body.set("file", new Blob(["Some words."]), "note.txt");
      return { body };
    },
    deleteFile: async () => ({ ids: { files: (await project.upload("a.txt", "a")).id } }),
    getMemory: () => ann,
    forgetMemory: () => ({ query: { user_id: "bob" } }),
    forgetMemoryItem: async () => {
      const query = { user_id: fresh() };
      await settled(await api.start(door, undefined, query));
      return { query, ids: { memory: (await memory(`user_id=${query.user_id}`)).episodes[0].id } };
    },
  };
}

function settingsExamples(world: World): Examples {
  const { add, mcp } = world;
  const local = async () => {
    const { id } = await add("llm-configs", { name: fresh(), api: "local", model: "/no/model" });
    return { ids: { "llm-configs": id } };
  };
  return {
    getLocalModel: local,
    downloadLocalModel: local,
    createConnection: () => ({ body: connection(world) }),
    testNewConnection: () => ({ body: connection(world) }),
    listModelsOfNewConnection: () => ({ body: connection(world) }),
    testConnection: () => ({ body: {} }),
    updateConnection: () => ({ body: connection(world) }),
    deleteConnection: async () => ({
      ids: { "llm-configs": (await add("llm-configs", connection(world))).id },
    }),
    createCredential: () => ({ body: credential() }),
    updateCredential: () => ({ body: credential() }),
    deleteCredential: async () => ({
      ids: { credentials: (await add("credentials", credential())).id },
    }),
    importMcpTools: () => ({ body: { url: mcp.url } }),
    importOpenApi: () => ({
      body: { document: { openapi: "3.1.0", paths: { "/a": { get: {} } } }, base_url: mcp.origin },
    }),
    listMcpTools: () => ({ body: { url: mcp.url } }),
    createVariable: () => ({ body: { name: fresh(), value: 1 } }),
    setStoreEntry: () => ({ body: { value: "two" } }),
    deleteStoreEntry: async () => ({ ids: { store: (await storeKey(world)).key } }),
    setVariable: () => ({ body: { value: "two" } }),
    deleteVariable: async () => ({
      ids: { variables: (await add("variables", { name: fresh(), value: 1 })).name },
    }),
  };
}

function teamExamples({ project, add }: World): Examples {
  return {
    createKey: () => ({ body: { name: fresh(), role: "member" } }),
    revokeKey: async () => ({ ids: { keys: (await newKey(project, "member")).id } }),
    createInvitation: () => ({ body: { role: "member" } }),
    revokeInvitation: async () => ({
      ids: { invitations: (await add("invitations", { role: "member" })).id },
    }),
    setSignOnRules: () => ({ body: { rules: [{ provider_group: "staff", role: "member" }] } }),
    updateMember: () => ({ body: { role: "builder", attributes: { team: "Sales" } } }),
    removeMember: async () => ({ ids: { members: (await newMember(project, "member")).id } }),
  };
}

function knowledgeExamples({ project }: World): Examples {
  return {
    createCollection: () => ({ body: { name: fresh(), groups: ["hr"] } }),
    updateCollection: () => ({ body: { description: "Rules." } }),
    deleteCollection: async () => ({ ids: { collections: (await newCollection(project)).id } }),
    searchCollection: () => ({ body: { query: "leave", limit: 3 } }),
    addDocument: () => {
      const body = new FormData();
      body.set("file", new Blob(["Some words."]), "note.txt");
      return { body };
    },
    updateDocument: () => ({ body: { url: "https://example.com/leave" } }),
    deleteDocument: async () => ({
      ids: { documents: (await (await newCollection(project)).put("a.txt", "a")).id },
    }),
  };
}

function wayInExamples({ api, hooked }: World): Examples {
  const ids = { workflows: hooked.id, triggers: "hook" };
  const sites = { origins: ["https://intranet.example.com"] };
  const embedded = async () => {
    await api.ok("PUT", `/workflows/${hooked.id}/embed`, sites);
    return { ids };
  };
  return {
    setEmbed: () => ({ body: sites }),
    replaceEmbedSecret: embedded,
    removeEmbed: embedded,
    setSpendingCap: () => ({ body: { scope: "external", subject: "nobody", amount: 5 } }),
    listTriggers: () => ({ ids }),
    switchTrigger: () => ({ ids, body: { enabled: true } }),
    rotateTrigger: () => ({ ids }),
    deliverWebhook: async () => {
      const { url } = await api.ok("PATCH", `/workflows/${hooked.id}/triggers/hook`, {
        enabled: true,
      });
      return { ids: { hooks: url.split("/").at(-1) }, body: { message: "hi" } };
    },
    importWorkflows: () => ({
      body: { files: [{ name: "a.json", text: JSON.stringify(line(fresh())) }] },
    }),
    createChatCompletion: () => ({
      body: { model: "leave", messages: [{ role: "user", content: "hi" }] },
    }),
    sendAuthorMcpMessage: () => ({ body: { jsonrpc: "2.0", id: 1, method: "tools/list" } }),
    sendMcpMessage: () => ({
      body: {
        jsonrpc: "2.0",
        id: 1,
        method: "tools/call",
        params: { name: "uc_leave", arguments: { message: "hi" } },
      },
    }),
  };
}

/** An operation that is not listed needs no more than the shared ids. */
export async function prepareExamples(api: Api): Promise<ExampleOf> {
  const world = await fillProject(api);
  const ids = await sharedIds(world);
  const { tokens } = await useSlack();
  const examples = {
    saveSlack: () => ({ body: { ...tokens, workflow_id: world.door.id } }),
    ...workflowExamples(world),
    ...runExamples(world),
    ...settingsExamples(world),
    ...teamExamples(world),
    ...knowledgeExamples(world),
    ...wayInExamples(world),
    ...(await evaluationExamples(world, ids)),
  };
  return async ({ operationId }) => {
    const example = await examples[operationId.replace(/WithPut$/, "")]?.();
    return { ...example, ids: { ...ids, ...example?.ids } };
  };
}
