import { afterAll, describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { call, line, superAgent, turns } from "@/test/documents";
import { closeMcpServers, startMcpServer } from "@/test/mcp-server";
import { ordersApi } from "@/test/orders-api";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();
afterAll(closeMcpServers);

async function imported(document, more = {}) {
  const [project, service] = [await api.project(), await startService()];
  const path = `/projects/${project.id}/imports/openapi`;
  const send = (body) => api.ok("POST", path, { base_url: service.url, publish: true, ...body });
  const report = await send({ document, ...more });
  const sent = async (index, input) => {
    expect((await api.run(report.workflows[index], input)).error).toBeNull();
    return service.requests.at(-1);
  };
  return { project, service, path, send, report, sent };
}

const draftOf = async ({ id }) => (await api.ok("GET", `/workflows/${id}`)).draft;
const one = (operation, path = "/a", method = "post") => ({
  openapi: "3.1.0",
  paths: { [path]: { [method]: operation } },
});

describe("an OpenAPI document", () => {
  it("becomes workflows that send what it describes, and no more", async () => {
    const { report, sent } = await imported(`\`\`\`yaml\n${stringify(ordersApi())}\`\`\``);
    expect(report.workflows).toMatchObject([
      {
        slug: "orders-list-orders",
        name: "List orders",
        tags: ["Orders API", "Orders"],
        needs_approval: false,
        published: true,
      },
      { slug: "orders-update-order", name: "Update order", needs_approval: true },
    ]);
    expect(report.skipped).toEqual([
      {
        operation: "TRACE /orders/{id}",
        operation_id: null,
        reason: expect.stringContaining("TRACE"),
      },
    ]);
    expect((await draftOf(report.workflows[0])).description).toBe(
      "List orders. Finds orders by status.",
    );

    const list = await sent(0, {
      status: ["a,b", "c"],
      filter: { city: "K&ö" },
      Date_before: "2030",
    });
    expect(list.url).toBe("/orders?Date%3C=2030&status=a%2Cb,c&filter%5Bcity%5D=K%26%C3%B6");
    expect(list.headers.accept).toBe("application/json");
    expect((await sent(0, {})).url).toBe("/orders");
    const update = await sent(1, {
      id: "a/b",
      body_id: "1234567890123456789",
      parts: [{ parts: [{}] }],
    });
    expect([update.method, update.url, update.body]).toEqual([
      "PATCH",
      "/orders/a%2Fb",
      '{"id":1234567890123456789,"parts":[{"parts":[{}]}]}',
    ]);
    await expect(api.run(report.workflows[1], { id: "1", body_id: 0 })).rejects.toThrow(
      "more than 0",
    );
  });

  it("has an agent's write wait for approval", async () => {
    const { project, service } = await imported(ordersApi());
    await project.model(turns([call("uc_orders-update-order", { id: "7" })]));
    const run = await project.run(line("Door", [superAgent()]));
    expect([run.status, service.requests]).toEqual(["waiting", []]);
    await api.answer((await project.tasks())[0]);
    expect([(await api.final(run)).status, service.paths()]).toEqual(["succeeded", ["/orders/7"]]);
  });

  it("is fetched from an address, which also places a relative server", async () => {
    const host = await startService(() => ({
      body: { ...ordersApi(), servers: [{ url: "/v2" }] },
    }));
    const project = await api.project();
    const credential = {
      name: "Key",
      type: "header",
      header_name: "X-Key",
      value: "a-secret-key",
      origins: [host.url],
    };
    await api.ok("POST", `/projects/${project.id}/credentials`, credential);
    const { workflows } = await api.ok("POST", `/projects/${project.id}/imports/openapi`, {
      document: `${host.url}/openapi.json`,
      credential: "Key",
      operations: ["get /orders"],
      publish: true,
    });
    await api.run(workflows[0], {});
    expect([workflows.length, host.paths(), host.requests[1].headers["x-key"]]).toEqual([
      1,
      ["/openapi.json", "/v2/orders"],
      "a-secret-key",
    ]);
  });

  it("shows what changed when it comes again, and keeps a builder's edits", async () => {
    const { send, report, service } = await imported(ordersApi());
    const [list, update] = report.workflows;
    const edited = await draftOf(list);
    Object.assign(edited, {
      description: "Ours.",
      name: "Our orders",
      access: { groups: ["sales"] },
    });
    edited.nodes[0].config.bindings = { Date_before: "user.attributes.since" };
    await api.save(list, edited);
    const same = await send({ document: ordersApi(), publish: false, base_url: null });
    expect(same.workflows.map(({ change }) => change)).toEqual(["unchanged", "unchanged"]);

    const next = ordersApi();
    Object.assign(next.paths["/orders"].get, { operationId: "findOrders", description: "Theirs." });
    next.paths["/orders"].get.parameters.push({
      name: "limit",
      in: "query",
      schema: { type: "integer" },
    });
    delete next.paths["/orders/{id}"];
    const preview = await send({ document: next, dry_run: true });
    expect(preview).toMatchObject({
      workflows: [{ id: list.id, change: "updated", diff: expect.stringMatching(/\+ +limit:/) }],
      removed: [{ id: update.id }],
      warnings: [{ code: "edit_kept", message: expect.stringContaining("description") }],
    });
    expect(await draftOf(list)).toEqual(edited);
    await send({ document: next });
    expect(await draftOf(list)).toMatchObject({
      name: "Our orders",
      description: "Ours.",
      access: edited.access,
      nodes: [
        { config: { bindings: edited.nodes[0].config.bindings } },
        { config: { base_url: service.url, query: { limit: "{{ input.limit }}" } } },
        {},
      ],
    });
  });

  it("leaves alone a workflow that only has the same slug", async () => {
    const { project, send } = await imported(one({}));
    await project.draft(line("Mine", [], { slug: "orders-list-orders" }));
    const { workflows } = await send({ document: ordersApi(), operations: ["listOrders"] });
    expect(workflows).toMatchObject([{ slug: "orders-list-orders-2", change: "created" }]);
  });

  it("sends forms and files, also from version 2.0", async () => {
    const parameters = [
      {
        name: "tags",
        in: "formData",
        type: "array",
        collectionFormat: "pipes",
        items: { type: "string" },
      },
      { name: "scan", in: "formData", type: "file" },
    ];
    const paths = {
      "/form": { post: { parameters: parameters.slice(0, 1) } },
      "/upload": { post: { parameters } },
    };
    const old = await imported({ swagger: "2.0", paths });
    expect((await old.sent(0, { tags: ["a", "b"] })).body).toBe("tags=a%7Cb");
    const { body } = await old.sent(1, {
      tags: ["a", "b"],
      scan: (await old.project.upload("a.txt", "Words")).id,
    });
    expect(body).toMatch(/filename="a.txt".*Words.*name="tags"\r\n\r\na\|b/s);

    const raw = await imported(
      one({ requestBody: { content: { "application/octet-stream": {} } } }),
    );
    const sent = await raw.sent(0, { file: (await raw.project.upload("a.txt", "Words")).id });
    expect([sent.body, sent.headers["content-type"]]).toEqual([
      "Words",
      "application/octet-stream",
    ]);
  });

  it("writes paths, headers and cookies in their styles, and no reference of the document's own", async () => {
    const parameter = (name, place, style, explode) => ({
      name,
      in: place,
      style,
      explode,
      schema: { type: "object" },
    });
    const parameters = [
      parameter("m", "path", "matrix", true),
      parameter("l", "path", "label"),
      parameter("h", "header", "simple", true),
      parameter("c", "cookie"),
    ];
    const { sent } = await imported(one({ parameters }, "/{m}/{l}/{{ run.id }}#note", "get"));
    const value = { a: "1", b: "x y" };
    const { url, headers } = await sent(0, {
      m: value,
      l: value,
      h: value,
      c: value,
      "_run.id_": "z",
    });
    expect([url, headers.h, headers.cookie]).toEqual([
      "/;a=1;b=x%20y/.a,1,b,x%20y/%7Bz%7D",
      "a=1,b=x y",
      "a=1; b=x%20y",
    ]);
    await expect(sent(0, { m: {}, l: value, "_run.id_": "z" })).rejects.toThrow(
      "m must not be empty",
    );
  });

  it("cuts a schema that would grow without bound, and fetches no other document", async () => {
    const names = [..."abcdefghijkl"];
    const properties = Object.fromEntries(names.map((it) => [it, { $ref: `#/$defs/${it}` }]));
    const taking = ($ref) => ({
      post: { requestBody: { content: { "application/json": { schema: { $ref } } } } },
    });
    const { report, sent } = await imported({
      openapi: "3.1.0",
      $defs: Object.fromEntries(names.map((it) => [it, { properties }])),
      paths: { "/wide": taking("#/$defs/a"), "/far": taking("other.yaml#/A") },
    });
    expect((await sent(0, { a: { b: { c: { d: {} } } } })).body).toBe('{"a":{"b":{"c":{"d":{}}}}}');
    expect(report.skipped).toMatchObject([{ reason: expect.stringContaining("other.yaml") }]);
  });

  it("is refused with the cause", async () => {
    const { path } = await imported(one({}));
    for (const [body, cause] of [
      [{ document: "a: [" }, "not valid JSON or YAML"],
      [{ document: "<html>" }, "web page"],
      [{ document: { paths: {} } }, "not an OpenAPI document"],
      [{ document: ordersApi(), operations: ["listOrder"] }, 'Did you mean "listOrders"'],
      [{ document: ordersApi(), credential: "None" }, 'no credential "None"'],
      [{ document: ordersApi(), base_url: "example.com" }, "must start with http"],
    ]) {
      const reply = await api.call("POST", path, body);
      expect([reply.status, reply.body.error.message]).toEqual([
        422,
        expect.stringContaining(cause),
      ]);
    }
  });
});

it("imports an MCP server's tools, of which those that may write need approval", async () => {
  const inputSchema = {
    type: "object",
    properties: { id: { $ref: "#/$defs/Id" } },
    $defs: { Id: { type: "string" } },
  };
  const annotations = { readOnlyHint: true };
  const server = await startMcpServer({ find_user: { inputSchema, annotations }, ban_user: {} });
  const path = `/projects/${(await api.project()).id}/imports/mcp`;
  const { workflows } = await api.ok("POST", path, { url: server.url, name: "CRM", publish: true });
  expect(workflows).toMatchObject([
    { slug: "crm-find-user", needs_approval: false },
    { name: "Ban user", needs_approval: true },
  ]);
  expect((await api.run(workflows[0], { id: "7" })).output).toMatchObject({ text: '{"id":"7"}' });
  const again = await api.ok("POST", path, { url: server.url, name: "CRM" });
  expect(again.workflows.map(({ change }) => change)).toEqual(["unchanged", "unchanged"]);
  annotations.readOnlyHint = false;
  const later = await api.ok("POST", path, { url: server.url, name: "CRM" });
  expect(later.workflows[0]).toMatchObject({ change: "updated", needs_approval: true });
});
