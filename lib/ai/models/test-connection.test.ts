import { randomUUID } from "node:crypto";
import { expect, it, onTestFinished } from "vitest";
import { instanceActor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import { startModelServer } from "@/test/model-server";
import { useRuntime } from "@/test/runtime";
import { testConnection } from "./test-connection";

const api = useRuntime({ allowHosts: [] });
const { signal } = new AbortController();

function capable({ purpose, toolResults: [result] }) {
  if (purpose === "output") return { text: 'Here: {"parcel_id":"P-42","fragile":true}' };
  if (result) return { text: `I found ${result}` };
  return { reasoning: "Hm", calls: [{ name: "find_parcel", arguments: { parcel_id: "P-42" } }] };
}

async function connect(script, options = {}) {
  const project = await api.project();
  const server = await project.model(script, { api_key: "sk-secret", ...options });
  const [{ id }] = (await api.ok("GET", `/projects/${project.id}/llm-configs`)).data;
  const test = (changes) => api.ok("POST", `/llm-configs/${id}/test`, changes);
  return { project, server, id, test };
}

const outcomes = ({ checks }) => checks.map(({ status, code }) => code ?? status).join(" ");

it.each(["chat", "responses", "anthropic", "offline"])(
  "passes a capable model on the %s API",
  async (kind) => {
    const result = await (await connect(capable, { api: kind })).test();
    expect([result.ok, outcomes(result)]).toEqual([true, "passed passed passed"]);
  },
);

const except = (when, reply) => (request) => (when(request) ? reply : capable(request));
const always = () => true;

it.each([
  [
    "model_auth skipped skipped",
    "Bad key [redacted]",
    except(always, { status: 401, error: "Bad key sk-secret" }),
  ],
  [
    "no_tool_call skipped invalid_output",
    "It said: “[redacted]”",
    except(always, { text: "sk-secret" }),
  ],
  [
    "model_error skipped passed",
    "No tools here",
    except(({ body }) => body.tools, { status: 500, error: "No tools here" }),
  ],
  [
    "invalid_arguments skipped passed",
    "other {}",
    except(({ body }) => body.tools, { calls: [{ name: "other" }] }),
  ],
  [
    "passed result_ignored passed",
    "Shelf 1",
    except(({ toolResults }) => toolResults[0], { text: "Shelf 1" }),
  ],
  [
    "passed passed invalid_output",
    "does not fit",
    except(({ body }) => !body.tools, { text: '{"fragile":"yes"}' }),
  ],
  [
    "passed passed warning",
    "JSON mode, so set structured output to that. The server said: No json_schema",
    except(({ body }) => body.response_format?.json_schema, {
      status: 400,
      error: "No json_schema",
    }),
  ],
])("reports %s, and says %j", async (expected, said, script) => {
  const result = await (await connect(script)).test();
  expect([result.ok, outcomes(result)]).toEqual([expected.endsWith("warning"), expected]);
  expect(result.checks.map(({ message }) => message).join()).toContain(said);
  for (const { status, next_step } of result.checks)
    expect(next_step !== null).toBe(status === "failed");
});

it.each([
  ["Enter the API key", { status: 403 }],
  ["Add credit", { status: 402 }],
  ["Wait a minute", { status: 429 }],
  ["model that the server lists", { status: 404, error: "model 'x' not found" }],
  ["ends in /v1", { status: 404, body: "404 page not found" }],
  ["ends in /v1", { status: 200, body: "<html>Welcome</html>" }],
  ["Responses API", { status: 400, error: "To use function tools, use /v1/responses." }],
  ["status page", { status: 502 }],
  ["objects to", { status: 400, error: "Unsupported value: 'temperature'" }],
])("advises %j after %j", async (advice, reply) => {
  const { checks } = await (await connect(() => reply)).test();
  expect(checks[0].next_step).toContain(advice);
});

it("hangs up when it is cancelled, and asks nothing more", async () => {
  const cancelled = new AbortController();
  const { server, id } = await connect(() => (cancelled.abort(), { chunks: [], end: "hang" }));
  const result = await testConnection(instanceActor("a test"), { id }, {}, cancelled.signal);
  await server.requests[0].closed;
  expect(outcomes(result)).toBe("skipped skipped skipped");
  expect(server.requests).toMatchObject([{ aborted: true }]);
});

it.each(["chat", "anthropic"])("lists the models of a server on the %s API", async (kind) => {
  const { project, server, id } = await connect(capable, { api: kind });
  server.models.push({ id: "another" }, { id: "retired", shutdown_date: "2020-01-01" });
  const list = (body) => api.call("POST", `/llm-configs/${id}/models`, body);
  expect((await list()).body).toEqual({ models: ["another", "scripted"] });
  await list({ base_url: `${server.url}?moved` });
  await api.ok("POST", `/projects/${project.id}/llm-configs/models`, { base_url: server.url });
  const hasKey = server.listings.map((headers) => JSON.stringify(headers).includes("sk-secret"));
  expect(hasKey).toEqual([true, false, false]);
  expect(await list({ base_url: `${server.url}/wrong` })).toMatchObject({
    status: 422,
    body: { error: { message: expect.stringMatching(/did not list.*No route.*base URL/) } },
  });
});

it("tries changes without saving them, and sends stored secrets to the stored address alone", async () => {
  const { server, id, test } = await connect(capable, { headers: { "X-Team": "team-secret" } });
  const other = await startModelServer(capable);
  onTestFinished(other.close);
  expect(outcomes(await test({ model: "next", structured_output: "none" }))).toBe(
    "passed passed skipped",
  );
  await test({ base_url: other.url });
  await test({ api_key: "" });
  expect(server.requests[0]).toMatchObject({
    body: { model: "next" },
    headers: { authorization: "Bearer sk-secret" },
  });
  expect(server.requests.at(-1).headers.authorization).toBeUndefined();
  expect(other.requests).toHaveLength(3);
  expect(JSON.stringify(other.requests)).not.toContain("secret");
  expect(await api.ok("GET", `/llm-configs/${id}`)).toMatchObject({
    model: "scripted",
    has_api_key: true,
  });
});

it("tries a connection that is not saved, and names what it lacks", async () => {
  const { project, server } = await connect(capable);
  const path = `/projects/${project.id}/llm-configs/test`;
  expect((await api.ok("POST", path, { base_url: server.url, model: "m" })).ok).toBe(true);
  expect((await api.call("POST", path, { base_url: server.url })).body.error.message).toContain(
    "model is required",
  );
});

it("takes a session cookie from our own pages alone, and for no change", async () => {
  const { id, server } = await connect(capable);
  const local = { host: "localhost", "x-switchboard-peer": "127.0.0.1" };
  const post = (path, headers, body = {}, method = "POST") =>
    api.send(path, {
      method,
      headers: { ...local, "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
  const account = { name: "Ada", email: "ada@example.com", password: "a long password" };
  const [cookie] = (await post("/api/auth/setup", {}, account)).headers
    .getSetCookie()[0]
    .split(";");
  const own = { cookie, origin: "http://localhost" };
  const path = `/api/v1/llm-configs/${id}`;
  for (const probe of ["test", "models"]) {
    const foreign = { cookie, origin: "http://localhost:81" };
    expect((await post(`${path}/${probe}`, foreign)).status).toBe(401);
    expect((await post(`${path}/${probe}`, own)).status).toBe(200);
  }
  expect((await post(path, own, {}, "PATCH")).status).toBe(401);
  expect([server.requests.length, server.listings.length]).toEqual([3, 1]);
});

it("is for admins, whose own private addresses stay blocked", async () => {
  const { project, server, id } = await connect(capable);
  async function member(role) {
    const data = { id: randomUUID(), name: "User", email: `${randomUUID()}@example.test` };
    await prisma().user.create({ data });
    await prisma().member.create({ data: { projectId: project.id, userId: data.id, role } });
    return { kind: "user", ...data, instanceAdmin: false };
  }
  const fresh = { base_url: server.url, model: "m" };
  for (const target of [{ id }, { projectId: project.id }]) {
    await expect(
      testConnection(await member("builder"), target, fresh, signal),
    ).rejects.toMatchObject({
      status: 403,
    });
  }
  const result = await testConnection(
    await member("admin"),
    { projectId: project.id },
    fresh,
    signal,
  );
  expect(outcomes(result)).toBe("address_blocked skipped skipped");
  expect(server.requests).toEqual([]);
});
