import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterEach, expect, it } from "vitest";
import { settings } from "@/lib/platform/settings/settings";
import { stepOf } from "@/test/api-client";
import { line, superAgent } from "@/test/documents";
import { startEmbeddingServer, startModelHub, tinyModelFiles } from "@/test/embedding-server";
import { cleanUp, temporaryFolder } from "@/test/process";
import { useRuntime } from "@/test/runtime";
import { gate } from "@/test/web-service";
import { openEmbedder } from "./embedder";

const api = useRuntime();
afterEach(cleanUp);

const add = (project, body, headers = {}) =>
  api.call("POST", `/projects/${project.id}/llm-configs`, { name: "Vectors", ...body }, headers);
const onServer = ({ url }) => ({
  kind: "embedding",
  base_url: url,
  model: "m",
  api_key: "sk-9876",
});

/** Which meaning each text has most of. */
async function meanings(project, texts) {
  const vectors = await (await openEmbedder(project.id)).embed(texts, new AbortController().signal);
  for (const vector of vectors) expect(Math.hypot(...vector)).toBeCloseTo(1);
  return vectors.map((vector) => vector.indexOf(Math.max(...vector)));
}

it("keeps one default of each kind, and never gives an agent the embedding one", async () => {
  const project = await api.project();
  const server = await startEmbeddingServer();
  const { body: first } = await add(project, onServer(server));
  const door = await project.publish(line("Door", [superAgent()]));
  expect(stepOf(await api.run(door), "agent").error.code).toBe("no_model");

  await add(project, { name: "Planner", api: "offline" });
  const { body: second } = await add(project, { ...onServer(server), name: "B", default: true });
  const defaults = async () =>
    (await api.ok("GET", `/projects/${project.id}/llm-configs`)).data
      .filter((it) => it.default)
      .map((it) => `${it.kind} ${it.name}`);
  expect(await defaults()).toEqual(["chat Planner", "embedding B"]);
  await api.ok("DELETE", `/llm-configs/${second.id}`);
  expect(await defaults()).toEqual(["embedding Vectors", "chat Planner"]);

  const refusals = [
    await api.call("PATCH", `/llm-configs/${first.id}`, { kind: "chat" }),
    await add(project, { name: "C", kind: "embedding", api: "offline" }),
    await add(project, { name: "C", kind: "chat", api: "local" }),
    await add(project, { name: "C", api: "local", model: "../elsewhere" }),
    await add(project, {
      ...onServer(server),
      name: "C",
      kind: "chat",
      fallback_llm_config_id: first.id,
    }),
  ];
  expect(refusals.map(({ body }) => body.error.problems[0].path)).toEqual([
    ...["kind", "api", "api", "model", "fallback_llm_config_id"],
  ]);
});

it("embeds on a server in batches, and tells of a failure without the key", async () => {
  const project = await api.project();
  const server = await startEmbeddingServer();
  const { body: connection } = await add(project, onServer(server));
  const texts = Array.from({ length: 40 }, (_, at) => (at % 2 ? "my computer" : "a vacation"));
  expect(await meanings(project, texts)).toEqual(texts.map((_, at) => at % 2));
  expect(server.paths()).toEqual(["/embeddings", "/embeddings"]);

  const { identity } = await openEmbedder(project.id);
  await api.ok("PATCH", `/llm-configs/${connection.id}`, { model: "other" });
  expect((await openEmbedder(project.id)).identity).not.toBe(identity);

  server.isDown = true;
  const { checks } = await api.ok("POST", `/llm-configs/${connection.id}/test`, {});
  expect(checks).toMatchObject([{ name: "embedding", status: "failed" }]);
  expect(checks[0].message).toContain("Down for Bearer [redacted]");
});

it("downloads a local model once, says why that failed, and tries again when asked", async () => {
  const weights = gate();
  let refusal = 500;
  const hub = await startModelHub(async (file) => {
    if (file.endsWith(".onnx")) return refusal || weights.opened;
  });
  Object.assign(settings(), { modelHub: hub.url, dataDir: temporaryFolder() });
  const project = await api.project();
  const { body: connection } = await add(project, { api: "local" });
  expect(connection).toMatchObject({ kind: "embedding", model: "Xenova/all-MiniLM-L6-v2" });
  const download = (method) => api.ok(method, `/llm-configs/${connection.id}/download`);
  await expect
    .poll(() => download("GET"))
    .toMatchObject({ status: "failed", error: expect.stringContaining("answered 500") });

  refusal = 0;
  const presses = await Promise.all([download("POST"), download("POST")]);
  expect(presses.map(({ status }) => status)).toEqual(["downloading", "downloading"]);
  weights.open();
  expect(await meanings(project, ["A Holiday", "the bill", "x ".repeat(5000)])).toEqual([0, 2, 3]);
  expect((await download("GET")).status).toBe("ready");
  expect(hub.paths().filter((url) => url.endsWith(".onnx"))).toHaveLength(2);
});

it("reads a model from a folder, which only an instance admin may name", async () => {
  const project = await api.project();
  const model = temporaryFolder();
  const { key } = await api.ok("POST", `/projects/${project.id}/keys`, {
    name: "K",
    role: "admin",
  });
  const local = { api: "local", model };
  expect((await add(project, local, { authorization: `Bearer ${key}` })).status).toBe(403);

  await add(project, local);
  await expect(meanings(project, ["leave"])).rejects.toThrow("must hold tokenizer.json");
  mkdirSync(path.join(model, "onnx"));
  for (const [name, bytes] of Object.entries(tinyModelFiles()))
    writeFileSync(path.join(model, name), bytes);
  expect(await meanings(project, ["notebook"])).toEqual([1]);
  writeFileSync(path.join(model, "onnx/model_quantized.onnx"), "not a model");
  await expect(meanings(project, ["leave"])).rejects.toThrow("cannot be run");
});
