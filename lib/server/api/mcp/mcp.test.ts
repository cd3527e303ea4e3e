import { describe, expect, test } from "vitest";
import type { Body } from "@/test/api-client";
import { agent, end, fields, humanTask, line, start } from "@/test/documents";
import { useServedApi } from "@/test/served-api";

const served = useServedApi();
const { api } = served;
const HI = { name: "uc_desk", arguments: { message: "Hi" } };

describe.each(["2026-07-28", "2025-11-25"])("a client of the revision %s", (revision) => {
  async function setUp(document: object, more = {}) {
    const project = await api.project();
    await project.publish(document);
    const key = await served.key(project, more);
    const runs = async () => (await api.ok("GET", `/projects/${project.id}/executions`)).data;
    return { project, key, runs, client: await served.mcp(project, key, revision) };
  }

  const callWith = (client, options) =>
    revision < "2026" ? client.callTool(HI, undefined, options) : client.callTool(HI, options);

  test("each published workflow that is open to MCP is a tool, as it is a capability", async () => {
    const { project, client } = await setUp(
      line("Desk", [start(fields({ city: "string", "scan?": "file" }))]),
    );
    await project.draft(line("Draft"));
    await project.publish(line("Inner", [], { access: { via: ["api"] } }));
    const [{ published }] = (await api.ok("GET", `/projects/${project.id}/capabilities`)).data;
    const { name, description, parameters } = published.tool;
    expect((await client.listTools()).tools).toEqual([
      { name, description, title: "Desk", inputSchema: parameters },
    ]);
    await expect(client.callTool({ ...HI, name: "uc_inner" })).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining("uc_desk"),
    });
  });

  test("a call gives the output as text and as structured content, and can name its user", async () => {
    const { client, runs } = await setUp(
      line("Desk", [end({ said: "{{ input.message }}", by: "{{ user.id }}" })]),
      { act_as_user: true },
    );
    const result: Body = await client.callTool({ ...HI, _meta: { "switchboard/user_id": "ana" } });
    expect(result.structuredContent).toEqual({ said: "Hi", by: "ana" });
    expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
    expect(await runs()).toMatchObject([
      { trigger: "mcp", id: result._meta["switchboard/execution_id"] },
    ]);
  });

  test("bad arguments, a user that the key may not name and a failed run are tool errors", async () => {
    const { client, runs } = await setUp(
      line("Desk", [start(fields({ a: "number", b: "string" })), end("{{ vars.gone }}")]),
    );
    const errorWith = (text: RegExp) => ({
      isError: true,
      content: [{ text: expect.stringMatching(text) }],
    });
    const valid = { ...HI, arguments: { a: 1, b: "x" } };
    expect(await client.callTool({ ...HI, arguments: { a: "x" } })).toMatchObject(
      errorWith(/\n- .*\n- /),
    );
    expect(
      await client.callTool({ ...valid, _meta: { "switchboard/user_id": "ana" } }),
    ).toMatchObject(errorWith(/act_as_user/));
    expect(await runs()).toEqual([]);
    expect(await client.callTool(valid)).toMatchObject(errorWith(/failed: .*vars\.gone/));
  });

  test("a file in the output is a link that only those who may see it can read", async () => {
    const { project, client } = await setUp(line("Desk", [start(fields({ doc: "file" }))]), {
      role: "admin",
    });
    const { id } = await project.upload("note.txt", "Hello");
    const { content }: Body = await client.callTool({ ...HI, arguments: { doc: id } });
    expect(content[1]).toMatchObject({ type: "resource_link", name: "note.txt", size: 5 });
    const { uri } = content[1];
    expect((await client.readResource({ uri })).contents).toMatchObject([{ blob: btoa("Hello") }]);
    const member = await served.mcp(project, await served.key(project), revision);
    await expect(member.readResource({ uri })).rejects.toMatchObject({ code: -32602 });
  });

  test("a run that waits for a person is answered with a link to its later output", async () => {
    const { project, client } = await setUp(line("Desk", [humanTask("check")]));
    const { content, isError, _meta }: Body = await client.callTool(HI);
    expect([isError, _meta["switchboard/status"]]).toEqual([undefined, "waiting"]);
    await api.answer((await project.tasks())[0]);
    await api.final({ id: _meta["switchboard/execution_id"] });
    const { contents }: Body = await client.readResource({ uri: content[1].uri });
    expect(JSON.parse(contents[0].text)).toMatchObject({
      status: "succeeded",
      output: { decision: "approved" },
    });
  });

  test("cancelling a call cancels its run, and not that of another client with the same key", async () => {
    const { project, key, client, runs } = await setUp(line("Desk", [agent()]));
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    await project.model(() => released.then(() => ({ text: "Done." })));
    const other = await served.mcp(project, key, revision);
    let kept!: Promise<unknown>;
    await new Promise((onprogress) => (kept = callWith(other, { onprogress })));
    const stop = new AbortController();
    await expect(
      callWith(client, { signal: stop.signal, onprogress: () => stop.abort() }),
    ).rejects.toThrow();
    expect((await api.final((await runs())[0])).status).toBe("cancelled");
    release();
    expect(await kept).toMatchObject({ structuredContent: { response: "Done." } });
  });

  test("a stranger cannot connect", async () => {
    const project = await api.project();
    const refused = (key) => served.mcp(project, key, revision).catch((error) => error);
    const { code, status = code } = await refused("wrong");
    expect(status).toBe(401);
    const outsider = await served.key(await api.project());
    expect(await refused(outsider)).toBeInstanceOf(Error);
  });
});

test("a long number in the arguments arrives exactly", async () => {
  const project = await api.project();
  await project.publish(line("Desk", [start(fields({ id: "integer" }))]));
  const response = await fetch(`${served.url()}/api/v1/projects/${project.id}/mcp`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${await served.key(project)}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"uc_desk","arguments":{"id":9007199254740993123}}}',
  });
  expect(await response.text()).toContain('"structuredContent":{"id":"9007199254740993123"}');
});

test("outsiders, other methods and broken JSON are refused as JSON-RPC errors", async () => {
  const project = await api.project();
  const outsider = await served.key(await api.project());
  await expect(served.mcp(project, outsider, "2025-11-25")).rejects.toMatchObject({ code: 404 });
  const path = `/projects/${project.id}/mcp`;
  expect(await api.call("GET", path)).toMatchObject({ status: 405, body: { jsonrpc: "2.0" } });
  expect(await api.call("POST", path, "{")).toMatchObject({
    status: 400,
    body: { error: { code: -32700 } },
  });
});
