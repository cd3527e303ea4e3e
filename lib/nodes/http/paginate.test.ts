// Against the bundled command, which is also what shows that the Code node's thread starts from it.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Api, stepOf } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { end, http, line, set } from "@/test/documents";
import { cleanUp, startServer } from "@/test/process";
import { closeServices, gate, NEVER, startService } from "@/test/web-service";
import { nextInLinkHeader } from "./next-page";
import { pagingSchema } from "./paging-schema";

let database, variables, server, project;
const api = new Api((path, init) => fetch(server.url + path, init));
const code = (id, text) => ({ id, type: "code", config: { code: text } });
const pageOf = (url) => Number(/=(\d+)$/.exec(url)?.[1] ?? 1);

beforeAll(async () => {
  database = await createMigratedDatabase();
  variables = { DATABASE_URL: database.url, SWITCHBOARD_MAX_PAYLOAD_MB: "1" };
  server = await startServer(variables);
  project = await api.project();
});
afterAll(async () => {
  await Promise.all([cleanUp(), closeServices()]);
  await database.drop();
});

async function read(config, reply) {
  const service = await startService((request) => reply(pageOf(request.url), request));
  const run = await project.run(line("Read", [http("list", `${service.url}/list`, config)]));
  const warnings = stepOf(run, "list").warnings.map((it) => it.code);
  return { run, service, warnings };
}

describe("pagination", () => {
  it("follows the Link header, and records each page", async () => {
    const { run, service, warnings } = await read({ paginate: { max_pages: 3 } }, (page) => ({
      headers: page < 3 ? { link: `<?p=${page + 1}>; rel="next"` } : {},
      body: page === 2 ? [] : [page],
    }));
    expect([run.output.items, run.output.body, warnings]).toEqual([[1, 3], [3], []]);
    expect(new Set(service.requests.map((it) => it.headers["idempotency-key"])).size).toBe(3);
    expect((await api.spans(run, "list", "page")).map(({ data }) => data.items)).toEqual([1, 0, 1]);
  });

  it("sends a cursor in the query or in the body", async () => {
    const reply = (_, { url, body }) => ({
      body: {
        data: [url + body],
        next: (url + body).includes("&b") || url.includes("%26") ? null : "a&b",
      },
    });
    const paginate = { items: "data", cursor: "next", cursor_param: "v.at" };
    const inQuery = await read({ query: { "v.at": 0, n: 2 }, paginate }, reply);
    expect(inQuery.run.output.items[1]).toBe("/list?n=2&v.at=a%26b");
    const post = { method: "POST", body: { v: { n: 2 } } };
    const inBody = await read({ ...post, paginate: { ...paginate, cursor_in: "body" } }, reply);
    expect(inBody.run.output.items[1]).toBe('/list{"v":{"n":2,"at":"a&b"}}');
    const long = { method: "POST", body: '{"id": 9007199254740993123}' };
    const exact = await read({ ...long, paginate: { ...paginate, cursor_in: "body" } }, reply);
    expect(exact.run.output.items[1]).toBe('/list{"id":9007199254740993123,"v":{"at":"a&b"}}');
  });

  it("reads only as many pages as it is asked for, and says that there are more", async () => {
    const paginate = { items: "body.data", cursor: "next", max_pages: 3 };
    const reply = (page) => ({ body: { data: [page], next: page + 1 } });
    const { run, warnings } = await read({ paginate }, reply);
    expect([run.output.items, warnings]).toEqual([[1, 2, 3], ["max_pages_reached"]]);
  });

  it("ends at an empty page that points to itself", async () => {
    const reply = (page) => ({ body: { data: page === 1 ? [1] : [], next: 2 } });
    const { run, warnings } = await read({ paginate: { items: "data", cursor: "next" } }, reply);
    expect([run.output.items, warnings]).toEqual([[1], []]);
  });

  it.each([
    ["invalid_page", "The body has: rows", () => ({ body: { rows: [] } })],
    ["pagination_loop", "Page 2 points", (page) => ({ body: { data: [page], next: 2 } })],
    [
      "page_refused",
      "Page 2 answered 404",
      (page) => ({ status: page > 1 ? 404 : 200, body: { data: [1], next: 2 } }),
    ],
    [
      "max_pages_reached",
      "more than 1000 pages",
      (page) => ({ body: { data: [], next: page + 1 } }),
    ],
    ["http_error", "Page 1: GET", () => ({ status: 500 })],
    ["limit_exceeded", "By page 3", (n) => ({ body: { data: ["x".repeat(4e5)], next: n + 1 } })],
  ])("fails with %s", async (name, words, reply) => {
    const paginate = { items: "data", cursor: "next" };
    const { run } = await read({ paginate, accept_status: ["4xx"] }, reply);
    expect(run.error).toMatchObject({ code: name, message: expect.stringContaining(words) });
  });

  it("sends no credential or header from the first link to another origin on", async () => {
    const other = await startService(() => ({ body: { data: [], next: `${home.url}/?p=3` } }));
    const home = await startService(({ url }) => ({
      body: { data: [url], next: [null, "/?p=2", other.url, null][pageOf(url)] },
    }));
    const origins = [home.url, other.url];
    const credential = { name: "key", type: "bearer", token: "a-long-enough-token", origins };
    await api.ok("POST", `/projects/${project.id}/credentials`, credential);
    const paginate = { items: "data", link: "next" };
    const config = { credential: "key", headers: { "x-key": "1" }, paginate };
    await project.run(line("Away", [http("list", home.url, config)]));
    const secrets = ({ headers }) => ["authorization", "x-key"].filter((it) => headers[it]).length;
    expect([home.requests.map(secrets), other.requests.map(secrets)]).toEqual([[2, 2, 0], [0]]);
  });

  it.each([
    [{ next: { cursor: "a", param: "b" } }, { cursor: "a", cursor_param: "b" }],
    [{ cursor: { path: "a", param: "b" } }, { cursor: "a", cursor_param: "b" }],
    [{ type: "cursor", next: "a" }, { cursor: "a" }],
    [{ next_url: "a" }, { link: "a" }],
    [{ next: "link" }, {}],
  ])("reads the spelling %j", (written, plain) => {
    expect(pagingSchema.parse(written)).toEqual({ ...pagingSchema.parse({}), ...plain });
  });

  it.each([{ itemz: "a" }, { param: "a" }, { link: "a", cursor: "b" }, { items: "a[" }])(
    "refuses %j",
    (written) => expect(pagingSchema.safeParse(written).success).toBe(false),
  );

  it("is not misled by commas and quotes in a Link header", () => {
    const header = '</a>; title="<x>; rel=next"; rel=prev, </b,c>; REL="last next"';
    expect(nextInLinkHeader(header)).toBe("/b,c");
  });
});

describe("Code in a run", () => {
  it("sees the nodes upstream, and keeps its console when it fails", async () => {
    const run = await project.run(
      line("Code", [
        set("first-one", { n: 2 }),
        code(
          "named",
          'return { n: nodes["first-one"].n + previous.n, later: nodes["al" + "l"] ?? null }',
        ),
        code("all", "console.warn(Object.keys(nodes).sort(), input);\nreturn missing"),
      ]),
    );
    expect(stepOf(run, "named").output).toEqual({ n: 4, later: null });
    expect(run.error).toMatchObject({ code: "code_error", node_id: "all" });
    expect((await api.spans(run, "all", "console"))[0].data).toEqual({
      lines: [{ level: "warn", text: '["first-one","named","start"] {"message":"hi"}' }],
      failed_line: 2,
    });
  });

  it("cannot be published with a syntax error", async () => {
    const { problems } = await project.draft(line("Broken", [code("bad", "\nreturn {")]));
    expect(problems).toMatchObject([
      { code: "invalid_code", message: expect.stringContaining("line 2"), node_id: "bad" },
    ]);
  });
});

it("survives a kill in the middle of a page and of a Code step", async () => {
  const stuck = gate();
  const service = await startService(({ url }) => {
    const page = pageOf(url);
    if (service.requests.length === 3) return (stuck.open(), NEVER);
    return { body: { data: [page], next: page < 4 ? page + 1 : null } };
  });
  const paginate = { items: "data", cursor: "next" };
  const paging = await project.publish(line("Paging", [http("list", service.url, { paginate })]));
  const coding = await project.publish(
    line("Coding", [
      code("draw", "return { n: Math.random(), at: Date.now() }"),
      code("slow", "const until = Date.now() + 900; while (Date.now() < until); return previous"),
      end(),
    ]),
  );
  const paged = await api.start(paging);
  await stuck.opened;
  const coded = await api.start(coding);
  const before = await api.until(coded, ({ steps }) => steps.some((it) => it.node_id === "slow"));
  await server.kill("SIGKILL");
  server = await startServer(variables);

  expect((await api.final(paged)).output.items).toEqual([1, 2, 3, 4]);
  expect(service.paths().map(pageOf)).toEqual([1, 2, 3, 3, 4]);
  expect((await api.final(coded)).output).toEqual(stepOf(before, "draw").output);
});
