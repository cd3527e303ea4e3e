import { randomUUID } from "node:crypto";
import { expect, it, onTestFinished } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { startModelServer } from "@/test/model-server";
import { useRuntime } from "@/test/runtime";
import { testConnection } from "./test-connection";

const api = useRuntime({ allowHosts: [] });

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

it.each(["chat", "responses", "offline"])("passes a capable model on the %s API", async (kind) => {
  const result = await (await connect(capable, { api: kind })).test();
  expect([result.ok, outcomes(result)]).toEqual([true, "passed passed passed"]);
});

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
    await expect(testConnection(await member("builder"), target, fresh)).rejects.toMatchObject({
      status: 403,
    });
  }
  const result = await testConnection(await member("admin"), { projectId: project.id }, fresh);
  expect(outcomes(result)).toBe("address_blocked skipped skipped");
  expect(server.requests).toEqual([]);
});
