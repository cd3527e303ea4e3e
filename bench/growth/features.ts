import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { CollectionView } from "@/lib/ai/knowledge/views";
import type { Page } from "@/lib/core/page";
import type { TriggerView } from "@/lib/features/triggers/views";
import {
  end,
  fields,
  forEach,
  humanTask,
  importOf,
  line,
  start,
  type TestNode,
} from "@/test/documents";
import { temporaryFolder } from "@/test/process";
import { timeOpening } from "../pages/timing";
import { publish } from "../workloads";
import { folderOf, subjectOf, toolsOf, type Company } from "./company";

/** What is timed. It throws on a wrong result, and may give its own time in place of the whole. */
export type Act = () => Promise<unknown>;
type Prepare = (company: Company) => Act | Promise<Act>;

const message = "Where is the invoice for my laptop?";
/** The scripted model answers with what its three calls gave. */
const ANSWERED = String.raw`\"hi\"}{`;

const get =
  (path: string, expected: string): Prepare =>
  ({ send, at }) =>
  () =>
    send("GET", at + path, expected);

const post =
  (pathOf: (company: Company) => string, expected: string, body: object): Prepare =>
  (company) =>
  () =>
    company.send("POST", pathOf(company), expected, body);

const page =
  (path: string, text: string): Prepare =>
  ({ again, home }) =>
  () =>
    again((tab) => timeOpening(tab, home + path, [{ selector: "main", text }]));

const mcp = (expected: string, call: object): Prepare =>
  post(({ at }) => `${at}/mcp`, expected, { jsonrpc: "2.0", id: 1, ...call });

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Each round gets a project of its own. */
const inNewProject =
  (work: (company: Company, projectId: string) => Promise<unknown>): Prepare =>
  (company) =>
  async () => {
    const { id } = await company.post("/projects", { name: randomUUID() });
    return timed(() => work(company, id));
  };

/** A workflow of these nodes, which gets `rows`: so many, times the scale. */
const overRows =
  (count: number, nodes: TestNode[], expected = '"succeeded"'): Prepare =>
  async ({ post, send, scale }) => {
    const { id } = await post("/projects", { name: randomUUID() });
    await publish(post, id, line("Item", [start(fields({ id: "integer", text: "string" }))]));
    const document = line("Rows", [start(fields({ rows: "array" })), ...nodes]);
    const address = `/workflows/${await publish(post, id, document)}/executions`;
    let next = 0;
    return () => {
      const rows = Array.from({ length: count * scale }, () => ({
        id: ++next,
        text: subjectOf(next),
      }));
      return send("POST", address, expected, { input: { rows }, wait: true });
    };
  };

const node = (type: string, config: object): TestNode => ({ id: type, type, config });
const DONE = end({ done: true });
const workbook = node("make_file", { file_name: "rows.xlsx", content: "{{ input.rows }}" });

const documentsOf = ({ scale }: Company): string =>
  folderOf(
    Array.from({ length: 50 * scale }, (_, index) =>
      [1, 2, 3, 4]
        .map((part) => `# Part ${part}\n${`On the ${subjectOf(index + part)}. `.repeat(20)}`)
        .join("\n"),
    ),
    "md",
  );

async function synced(company: Company, folder: string, projectId: string): Promise<string> {
  await company.command(["knowledge", "sync", folder, "--collection", "Rules"], projectId);
  for (; ; await sleep(25)) {
    const { data } = await company.get<Page<CollectionView>>(`/projects/${projectId}/collections`);
    if (data[0]?.documents.ready === 50 * company.scale) return data[0].id;
  }
}

/** A conversation of 20 turns, times the scale. */
async function converse({ send, doorId, scale }: Company, user_id: string): Promise<Act> {
  const body = { input: { message }, user_id, conversation_id: "long", wait: true };
  const turn = (): Promise<string> =>
    send("POST", `/workflows/${doorId}/executions`, ANSWERED, body);
  for (let count = 0; count < 20 * scale; count++) await turn();
  return turn;
}

export const FEATURES: [name: string, way: string, prepare: Prepare][] = [
  [
    "A question",
    "REST",
    post(({ doorId }) => `/workflows/${doorId}/executions`, ANSWERED, {
      input: { message },
      wait: true,
    }),
  ],
  [
    "A question",
    "OpenAI",
    post(({ at }) => `${at}/openai/chat/completions`, ANSWERED, {
      model: "door",
      messages: [{ role: "user", content: message }],
    }),
  ],
  [
    "A question",
    "MCP",
    mcp("hi", { method: "tools/call", params: { name: "uc_door", arguments: { message } } }),
  ],
  [
    "A question",
    "webhook",
    async ({ get, send, doorId }) => {
      const { data } = await get<Page<TriggerView>>(`/workflows/${doorId}/triggers`);
      return () => send("POST", `${data[0]?.url}?wait=true`, ANSWERED, { message });
    },
  ],
  [
    "A question",
    "command",
    ({ command }) =>
      () =>
        command(["run", "door", "-m", message]),
  ],
  [
    "A question",
    "page",
    ({ again, home }) =>
      () =>
        again(async (tab) => {
          await tab.goto(`${home}/chat`);
          const box = tab.getByRole("textbox", { name: "Message" });
          await box.fill(message);
          return timed(() =>
            box.press("Enter").then(() => tab.getByText('"hi"}{').first().waitFor()),
          );
        }),
  ],
  ["A turn after 20", "REST", (company) => converse(company, randomUUID())],
  ["Listing tools", "MCP", mcp("uc_tool-1", { method: "tools/list" })],
  ["Listing workflows", "page", page("", "Tool ")],
  ["Searching in nodes", "REST", get("/workflows?search=number42", "Tool 42")],
  [
    "Ranking capabilities",
    "REST",
    post(({ at }) => `${at}/capabilities/search`, "tool-", { query: message }),
  ],
  ["Capabilities", "page", page("/capabilities", "Tool ")],
  ["The capability map", "REST", get("/capability-map", "Tool 1")],
  ["Listing runs", "page", page("/runs", "Door")],
  ["The overview", "REST", get("/overview?period=7d", "Tool ")],
  ["The overview", "page", page("/overview?period=7d", "Tool ")],
  [
    "Importing 100",
    "REST",
    inNewProject(({ send, scale }, id) =>
      send("POST", `/projects/${id}/import`, "tool-1", importOf(toolsOf(100 * scale))),
    ),
  ],
  [
    "Importing 100",
    "command",
    (company) => {
      const folder = folderOf(
        toolsOf(100 * company.scale).map((it) => JSON.stringify(it)),
        "json",
      );
      return inNewProject(({ command }, id) => command(["import", folder, "--publish"], id))(
        company,
      );
    },
  ],
  [
    "Exporting 100",
    "command",
    ({ command }) =>
      () =>
        command(["export", "--out", temporaryFolder()]),
  ],
  [
    "Indexing 50 files",
    "command",
    (company) => {
      const folder = documentsOf(company);
      return inNewProject((_, id) => synced(company, folder, id))(company);
    },
  ],
  [
    "Searching 50 files",
    "REST",
    async (company) => {
      const project = await company.post("/projects", { name: randomUUID() });
      const id = await synced(company, documentsOf(company), project.id);
      return post(() => `/collections/${id}/search`, "laptop", { query: message })(company);
    },
  ],
  [
    "Code over 1,000 rows",
    "REST",
    overRows(1000, [
      node("code", {
        code: "return { long: input.rows.filter((it) => it.text.length > 20).length }",
      }),
    ]),
  ],
  [
    "A workbook of 1,000 rows, written and read",
    "REST",
    overRows(1000, [workbook, node("extract", { source: "previous.file" }), DONE]),
  ],
  [
    "New items among 1,000",
    "REST",
    overRows(1000, [
      node("store", { operation: "filter_new", key: "seen", items: "{{ input.rows }}", by: "id" }),
      DONE,
    ]),
  ],
  [
    "For Each over 100",
    "REST",
    overRows(100, [forEach("item", { source: "input.rows", item_field: null }), DONE]),
  ],
  [
    "Tasks, with 50 open",
    "page",
    async (company) => {
      const { post, projectId, scale } = company;
      const id = await publish(
        post,
        projectId,
        line("Approval", [humanTask("ask", { title: "Sign this" })]),
      );
      for (let count = 0; count < 50 * scale; count++)
        await post(`/workflows/${id}/executions`, { input: { message }, wait: true });
      return page("/tasks", "Sign this")(company);
    },
  ],
  [
    "Exporting a person with 20 turns",
    "REST",
    async (company) => {
      await converse(company, "leaver");
      return get("/users/leaver/data?user_kind=external", "")(company);
    },
  ],
];
