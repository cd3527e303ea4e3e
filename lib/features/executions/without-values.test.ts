import { expect, it } from "vitest";
import { reportFailures } from "@/lib/features/failures/report-failures";
import { actorFromKey } from "@/lib/platform/access/keys";
import { prisma } from "@/lib/platform/db/client";
import { readResource } from "@/lib/server/api/mcp/results";
import { ROUTES } from "@/lib/server/api/routes/areas";
import { newKey, newMember, withHeaders } from "@/test/accounts";
import { stepOf, type Api, type Body } from "@/test/api-client";
import { call, end, fields, forEach, graph, http, line, start } from "@/test/documents";
import { superAgent, turns } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();

const SECRET = "quokka";
const ANN = { user_id: `ann-${SECRET}`, conversation_id: `talk-${SECRET}` };
const message = { message: `My ${SECRET} is ill` };
const fail = { id: "stop", type: "fail", config: { message: "No {{ input.message }}." } };
const failing = graph("Failing", [start(), fail], ["start > stop"]);
const makeFile = {
  id: "file",
  type: "make_file",
  config: { format: "text", file_name: "note.txt", content: "{{ input.message }}" },
};

/** Every reply to a GET about the run, its steps and its children, so that a new route is tried too. */
async function readEverything(reader: Api, id: string): Promise<string> {
  const run = await api.execution({ id });
  const paths = ROUTES.filter(({ method }) => method === "GET")
    .map(({ path }) => path.replace("/api/v1", ""))
    .filter((path) => path.startsWith("/executions/{id}"))
    .flatMap((path) => run.steps.map((step: Body) => path.replace("{step}", step.id)));
  let text = "";
  for (const path of new Set<string>(paths))
    text += JSON.stringify(await reader.call("GET", path.replace("{id}", id)));
  for (const child of run.children) text += await readEverything(reader, child.id);
  return text;
}

it("shows a builder the shape and the errors of somebody's run, and no value by any route", async () => {
  const project = await api.project();
  const service = await startService(({ url }) => ({ status: 503, body: { about: url } }));
  const code = { id: "code", type: "code", config: { code: "throw new TypeError(input.n)" } };
  const item = await project.publish(line("Item", [start(fields({ n: "string" })), code]));
  await project.publish(line("Ask", [http("ask", `${service.url}/{{ input.message }}`)]));
  await project.model(
    turns([call("uc_ask", message), call(`made_up_${SECRET}`)], { text: `A ${SECRET}.` }),
  );
  const door = await project.publish(line("Door", [superAgent()]));
  const takesList = start(fields({ list: "array" }));
  const loop = await project.publish(line("Loop", [takesList, forEach(item.id)]));
  const note = await project.publish(line("Note", [makeFile, end("{{ file }}")]));
  const asked = await api.run(door, message, ANN);
  await api.ok("POST", `/executions/${asked.id}/feedback`, { rating: "down", comment: SECRET });
  const looped = await api.run(loop, { list: [SECRET] }, { user_id: ANN.user_id });
  const noted = await api.run(note, message, { user_id: ANN.user_id });
  const { api: builder, key } = await newKey(project, "builder");

  for (const { id } of [asked, looped, noted]) {
    expect(await readEverything(api, id)).toContain(SECRET);
    expect(await readEverything(builder, id)).not.toContain(SECRET);
  }
  const shape = await builder.execution(asked);
  expect(shape).toMatchObject({ values_withheld: true, status: "succeeded", input: {} });
  expect(stepOf(shape, "agent").spans.map(({ name }: Body) => name)).toContain("uc_ask");
  expect((await builder.execution(shape.children[0])).error).toMatchObject({
    code: "http_error",
    node_id: "ask",
    message: expect.stringContaining("answered 503"),
  });
  const itemRun = await builder.execution(looped.children[0]);
  expect(itemRun.error.message).toContain("The code failed on line 1: TypeError");

  const runs = `/projects/${project.id}/executions`;
  const { data } = await builder.ok("GET", `${runs}?children=true`);
  expect(data).toHaveLength(5);
  expect(JSON.stringify(data)).not.toContain(SECRET);
  for (const [name, value] of Object.entries({ q: SECRET, ...ANN })) {
    expect((await api.ok("GET", `${runs}?${name}=${value}`)).data).not.toEqual([]);
    expect((await builder.ok("GET", `${runs}?${name}=${value}`)).data).toEqual([]);
  }
  const search = await builder.call("GET", `/executions/${asked.id}/trace/matches?q=${SECRET}`);
  expect(search).toMatchObject({ status: 403, body: { error: { code: "values_withheld" } } });
  const file = await prisma().file.findFirstOrThrow({ where: { executionId: noted.id } });
  expect((await builder.download(file)).status).toBe(404);
  for (const uri of [`executions/${asked.id}`, `files/${file.id}`]) {
    const overMcp = readResource((await actorFromKey(key))!, project.id, `switchboard://${uri}`);
    await expect(overMcp).rejects.toThrow(/somebody else's|No such/);
  }
});

it("opens a run of no person to builders, with its files, and to nobody else", async () => {
  const project = await api.project();
  const workflow = await project.publish(line("Note", [makeFile]));
  const run = await api.run(workflow, message);
  const file = await prisma().file.findFirstOrThrow({ where: { executionId: run.id } });
  const person = withHeaders(api, { cookie: (await newMember(project, "builder")).cookie });
  const { api: key } = await newKey(project, "builder");

  for (const builder of [person, key]) {
    expect(await builder.execution(run)).toEqual(run);
    expect(await (await builder.download(file)).text()).toBe(message.message);
    const found = await builder.ok("GET", `/projects/${project.id}/executions?q=${SECRET}`);
    expect(found.data).toMatchObject([{ id: run.id, input_preview: message.message }]);
  }
  const replay = await key.ok("POST", `/executions/${run.id}/replay`, { wait: true });
  expect(replay.input).toEqual(message);
  const kept = await newKey(project, "builder", { workflows: [workflow.id] });
  for (const other of [kept, await newKey(project, "member")]) {
    expect((await other.api.call("GET", `/executions/${run.id}`)).status).toBe(404);
    expect((await other.api.ok("GET", `/workflows/${workflow.id}/executions`)).data).toEqual([]);
  }
});

it("keeps closed what has no user but holds a person's words", async () => {
  const project = await api.project();
  const workflow = await project.publish(failing);
  const handler = await project.publish(line("Handler"));
  await api.ok("PATCH", `/projects/${project.id}`, { on_failure_workflow_id: handler.id });
  const named = await api.run(workflow, message, { user_id: "ann" });
  const spoken = await api.run(workflow, message, { conversation_id: "one" });
  const nobodys = await api.run(workflow, message);
  const replay = await api.ok("POST", `/executions/${spoken.id}/replay`, { wait: true });
  await reportFailures();
  const reportOf = async ({ id }: Body) =>
    api.final(await prisma().execution.findFirstOrThrow({ where: { sourceId: id } }));
  const { api: builder } = await newKey(project, "builder");

  for (const run of [spoken, replay, await reportOf(named), await reportOf(spoken)]) {
    expect(JSON.stringify(await api.execution(run))).toContain(SECRET);
    expect(await readEverything(builder, run.id)).not.toContain(SECRET);
  }
  expect((await builder.execution(await reportOf(nobodys))).input.message).toContain(SECRET);
});
