import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { line } from "@/test/documents";
import { TEST_ADMIN_KEY } from "@/test/keys";
import { useRuntime } from "@/test/runtime";
import { createApi } from "./api";
import { digestRequest } from "./request-digest";

const api = useRuntime();

const post = (path, body, key) => api.call("POST", path, body, { "idempotency-key": key });
const named = (name) => prisma().project.count({ where: { name } });
const ago = (milliseconds) => new Date(Date.now() - milliseconds);

describe("an Idempotency-Key", () => {
  it("makes one thing, however many requests come at once or later", async () => {
    const name = randomUUID();
    const send = () => post("/projects", { name }, name);
    const replies = [...(await Promise.all(Array.from({ length: 25 }, send))), await send()];
    expect(replies[0]).toMatchObject({ status: 201, body: { name } });
    for (const reply of replies) expect(reply).toEqual(replies[0]);
    expect(await named(name)).toBe(1);
    expect(JSON.stringify(await prisma().keptReply.findMany())).not.toContain(name);
  });

  it("is refused with another body", async () => {
    await post("/projects", { name: "First" }, "reused");
    expect(await post("/projects", { name: "Second" }, "reused")).toMatchObject({
      status: 409,
      body: { error: { code: "idempotency_key_reused" } },
    });
    expect(await named("Second")).toBe(0);
  });

  it("is free again after a refusal", async () => {
    expect((await post("/projects", { name: 7 }, "mended")).status).toBe(422);
    expect((await post("/projects", { name: "Mended" }, "mended")).status).toBe(201);
  });

  it("belongs to its caller", async () => {
    await post("/projects", { name: "Twice" }, "shared");
    const headers = { authorization: "Bearer local", "idempotency-key": "shared" };
    const body = JSON.stringify({ name: "Twice" });
    await createApi("local").request("/api/v1/projects", { method: "POST", headers, body });
    expect(await named("Twice")).toBe(2);
  });

  it("answers a repeated change as the first, without making it again", async () => {
    const workflow = await (await api.project()).draft(line("Echo"));
    const first = await post(`/workflows/${workflow.id}/publish`, undefined, "publish");
    await api.ok("POST", `/workflows/${workflow.id}/unpublish`);
    expect(await post(`/workflows/${workflow.id}/publish`, undefined, "publish")).toEqual(first);
    expect((await api.ok("GET", `/workflows/${workflow.id}`)).published_version).toBeNull();
  });

  it("does not repeat a request whose process died before its reply was kept", async () => {
    await post("/projects", { name: "Crashed" }, "crash");
    await prisma().keptReply.updateMany({ data: { status: null, createdAt: ago(60_000) } });
    expect(await post("/projects", { name: "Crashed" }, "crash")).toMatchObject({
      status: 409,
      body: { error: { code: "request_interrupted" } },
    });
    expect(await named("Crashed")).toBe(1);
  });

  it("is forgotten after a day", async () => {
    await post("/projects", { name: "Daily" }, "daily");
    await prisma().keptReply.updateMany({ data: { createdAt: ago(25 * 3600_000) } });
    await post("/projects", { name: "Daily" }, "daily");
    expect([await named("Daily"), await prisma().keptReply.count()]).toEqual([2, 1]);
  });

  it("knows an upload again under a new boundary", async () => {
    const project = await api.project();
    const upload = (content) => {
      const body = new FormData();
      body.set("file", new Blob([content]), "a.txt");
      const headers = { authorization: `Bearer ${TEST_ADMIN_KEY}`, "idempotency-key": "file" };
      return api.send(`/api/v1/projects/${project.id}/files`, { method: "POST", headers, body });
    };
    const [first, second] = [await upload("one"), await upload("one")];
    expect([first.status, second.headers.get("idempotent-replayed")]).toEqual([201, "true"]);
    expect(await second.json()).toEqual(await first.json());
    expect((await upload("two")).status).toBe(409);
    expect((await api.ok("GET", `/projects/${project.id}/files`)).data).toHaveLength(1);
  });
});

it("gives a form one digest, whatever its boundary and wherever its chunks end", async () => {
  function digestOf(boundary, content, size) {
    const bytes = Buffer.from(`--${boundary}\r\n\r\n${content}\r\n--${boundary}--`);
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size),
    );
    const headers = { "content-type": `multipart/form-data; boundary=${boundary}` };
    const init = { method: "POST", headers, body: ReadableStream.from(chunks), duplex: "half" };
    return digestRequest(new Request("http://localhost/", init)).digest();
  }
  const sizes = fc.integer({ min: 1, max: 60 });
  const property = fc.asyncProperty(fc.string(), fc.uuid(), sizes, async (text, boundary, size) => {
    const digest = await digestOf(boundary, text, size);
    expect(digest).toBe(await digestOf("fixed", text, 1000));
    expect(digest).not.toBe(await digestOf(boundary, `${text}.`, size));
  });
  await fc.assert(property, { seed: 7, numRuns: 50 });
});
