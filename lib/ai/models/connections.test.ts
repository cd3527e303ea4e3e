import { randomUUID } from "node:crypto";
import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { instanceActor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import { setSettings, settings } from "@/lib/platform/settings/settings";
import { useTestDatabase } from "@/test/database";
import { startModelServer } from "@/test/model-server";
import {
  createConnection,
  deleteConnection,
  getConnection,
  listConnections,
  updateConnection,
} from "./connections";
import { environmentConnection } from "./environment-connection";
import { chooseModel, openModel } from "./open-model";

useTestDatabase({ allowHosts: [] });

const root = instanceActor("test");
const chat = { name: "Main", base_url: "https://models.test/v1", model: "m", api_key: "sk-secret" };
let projectId;

beforeEach(async () => {
  projectId = (await prisma().project.create({ data: { name: "Project" } })).id;
});

const create = (body, actor = root) => createConnection(actor, projectId, body);
const defaults = async () => (await listConnections(root, projectId)).map((item) => item.default);

async function user(role) {
  const id = randomUUID();
  const data = { id, name: "User", email: `${id}@example.test` };
  await prisma().user.create({ data });
  if (role) await prisma().member.create({ data: { projectId, userId: id, role } });
  return { kind: "user", ...data, instanceAdmin: false };
}

describe("a connection", () => {
  it("neither shows nor stores its key and header values in the clear", async () => {
    const view = await create({ ...chat, headers: { "X-Team": "team-secret" } });
    expect(view).toMatchObject({ has_api_key: true, header_names: ["X-Team"], api: "chat" });
    const row = await prisma().connection.findUnique({ where: { id: view.id } });
    expect(JSON.stringify([view, row])).not.toMatch(/sk-secret|team-secret/);
  });

  it("keeps its secrets through other changes, and loses them with its address", async () => {
    const { id } = await create({ ...chat, temperature: 1, headers: { A: "1", B: "2" } });
    const same = { base_url: "https://MODELS.test/v1/", model: "n", headers: { b: null, C: "3" } };
    expect(await updateConnection(root, id, same)).toMatchObject({
      has_api_key: true,
      header_names: ["A", "C"],
      temperature: 1,
    });
    expect(await updateConnection(root, id, { base_url: "https://other.test" })).toMatchObject({
      has_api_key: false,
      header_names: [],
    });
    const moved = await updateConnection(root, id, { base_url: chat.base_url, api_key: "new" });
    expect(moved.has_api_key).toBe(true);
  });

  it("is trusted only at the address that an instance admin gave it", async () => {
    const admin = await user("admin");
    const { id } = await create(chat);
    expect((await updateConnection(admin, id, { ...chat, model: "n" })).trusted).toBe(true);
    expect((await updateConnection(admin, id, { base_url: "http://a.test" })).trusted).toBe(false);
    expect((await updateConnection(root, id, { name: "Renamed" })).trusted).toBe(false);
  });

  it.each([
    [{ base_url: undefined }, "base_url"],
    [{ model: "" }, "model"],
    [{ base_url: "localhost:11434" }, "base_url"],
    [{ base_url: "https://user:password@models.test" }, "base_url"],
    [{ api_key: "two\nlines" }, "api_key"],
    [{ headers: { Host: "a" } }, "headers.Host"],
    [{ extra_body: { stream: false } }, "extra_body"],
    [{ name: "a\0" }, "name"],
    [{ apikey: "k" }, "apikey"],
  ])("is refused with %j", async (change, path) => {
    await expect(create({ ...chat, ...change })).rejects.toMatchObject({
      status: 422,
      problems: [{ path }],
    });
  });

  it("is read by builders, changed by admins and hidden from outsiders", async () => {
    const { id } = await create(chat);
    const builder = await user("builder");
    expect((await getConnection(builder, id)).name).toBe("Main");
    await expect(updateConnection(builder, id, {})).rejects.toMatchObject({ status: 403 });
    await expect(deleteConnection(builder, id)).rejects.toMatchObject({ status: 403 });
    await expect(create(chat, builder)).rejects.toMatchObject({ status: 403 });
    await expect(listConnections(await user("member"), projectId)).rejects.toMatchObject({
      status: 403,
    });
    await expect(getConnection(await user(), id)).rejects.toMatchObject({ status: 404 });
    await expect(getConnection(root, "\0")).rejects.toMatchObject({ status: 404 });
  });
});

describe("a project", () => {
  it("always has exactly one default", async () => {
    const first = await create({ name: "Planner", api: "offline" });
    const second = await create(chat);
    expect(await defaults()).toEqual([true, false]);
    await expect(updateConnection(root, first.id, { default: false })).rejects.toMatchObject({
      status: 422,
    });
    await updateConnection(root, second.id, { default: true });
    expect(await defaults()).toEqual([false, true]);
    await deleteConnection(root, second.id);
    expect(await defaults()).toEqual([true]);
  });

  it("refuses a second connection of one name, even at the same moment", async () => {
    const results = await Promise.allSettled([create(chat), create(chat)]);
    expect(results.map(({ reason }) => reason?.status).sort()).toEqual([409, undefined]);
  });
});

describe("a step's model", () => {
  async function serve() {
    const server = await startModelServer(() => ({ text: "Hello" }));
    onTestFinished(server.close);
    return server;
  }

  async function ask(choice) {
    const model = await openModel(projectId, choice ?? (await chooseModel(projectId, null)));
    const request = { purpose: "turn", messages: [{ role: "user", content: "Hi" }], tools: [] };
    return model.complete(request, { signal: new AbortController().signal });
  }

  it("is chosen by id, by name or as the default, within the project", async () => {
    await create({ name: "Planner", api: "offline" });
    const { id } = await create(chat);
    const choice = {
      connection_id: id,
      connection_name: "Main",
      model: "m",
      offline: false,
      structured_output: true,
    };
    expect(await chooseModel(projectId, id)).toEqual(choice);
    expect(await chooseModel(projectId, "Main")).toEqual(choice);
    expect((await ask()).message.content).toContain("offline planner");
    await expect(chooseModel("other", id)).rejects.toMatchObject({ code: "no_model" });
    await expect(openModel("other", choice)).rejects.toMatchObject({ code: "no_model" });
  });

  it("falls back to the OPENAI_ variables, and then says what to do", async () => {
    await expect(ask()).rejects.toMatchObject({
      code: "no_model",
      message: expect.stringContaining("Settings"),
    });
    const server = await serve();
    const before = settings();
    onTestFinished(() => setSettings(before));
    setSettings({ ...before, openai: { apiKey: "from-env", baseUrl: server.url, model: "e" } });
    expect((await ask()).message.content).toBe("Hello");
    expect(server.requests[0]).toMatchObject({
      body: { model: "e" },
      headers: { authorization: "Bearer from-env" },
    });
  });

  it("picks the newest small model when the variables name none, or else lists what there is", async () => {
    const server = await serve();
    const before = settings();
    onTestFinished(() => setSettings(before));
    setSettings({ ...before, openai: { apiKey: "from-env", baseUrl: server.url, model: null } });
    await expect(ask()).rejects.toMatchObject({
      code: "no_model",
      message: "Set OPENAI_MODEL to choose a model. The server lists these models: scripted.",
    });
    const ids = ["gpt-1-mini", "gpt-2.5-mini", "gpt-3", "gpt-3-mini-tts"];
    server.models.push(...ids.map((id, created) => ({ id, created })));
    await ask();
    await ask();
    expect(server.requests.map(({ body }) => body.model)).toEqual(["gpt-2.5-mini", "gpt-2.5-mini"]);
    expect(server.listings).toHaveLength(2);
  });

  it.each([
    ["https://api.openai.com/v1", "responses"],
    ["https://eu.api.openai.com/v1", "responses"],
    ["https://api.openai.com.example.test/v1", "chat"],
  ])("gives the variables' address %s the %s API", (baseUrl, api) => {
    const before = settings();
    onTestFinished(() => setSettings(before));
    setSettings({ ...before, openai: { apiKey: null, baseUrl, model: "m" } });
    expect(environmentConnection("m").options.api).toBe(api);
  });

  it("takes nothing from the environment when it has its own address", async () => {
    const server = await serve();
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "CUSTOM_HEADERS"]) {
      vi.stubEnv(`OPENAI_${name}`, "leak: leak");
    }
    await create({ name: "Local", base_url: `${server.url}?api-version=1`, model: "m" });
    await ask();
    expect(server.requests[0].url).toBe("/v1/chat/completions?api-version=1");
    expect(JSON.stringify(server.requests[0].headers)).not.toMatch(/leak|authorization|stainless/);
  });

  it("uses a replaced key at once, and fails by name once deleted", async () => {
    const server = await serve();
    const { id } = await create({ ...chat, base_url: server.url });
    const choice = await chooseModel(projectId, null);
    await ask(choice);
    await updateConnection(root, id, { api_key: "second" });
    await ask(choice);
    const keys = server.requests.map(({ headers }) => headers.authorization);
    expect(keys).toEqual(["Bearer sk-secret", "Bearer second"]);
    await deleteConnection(root, id);
    await expect(ask(choice)).rejects.toMatchObject({ code: "no_model" });
  });

  it("goes through the address guard when a project's admin set its address", async () => {
    const server = await serve();
    await create({ ...chat, base_url: server.url }, await user("admin"));
    await expect(ask()).rejects.toMatchObject({ code: "address_blocked" });
    expect(server.requests).toEqual([]);
  });
});
