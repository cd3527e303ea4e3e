import { createHmac } from "node:crypto";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { prisma } from "@/lib/platform/db/client";
import type { Body, Reply } from "@/test/api-client";
import { end, fields, http, line, start } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";
import { switchOffNewTriggers } from "./switch-off";

const api = useRuntime({ limits: { ...DEFAULT_LIMITS, payloadBytes: 20_000, fileBytes: 30_000 } });
const SIGNING = { name: "GitHub", type: "signing_secret", secret: "a secret" };
const HELLO = '{ "message": "hi" }';

function echo(keys = {}, schema?: object): Body {
  const output = { input: "{{ input }}", trigger: "{{ trigger }}" };
  return line("Echo", [start(schema), end(output)], {
    triggers: [{ id: "hook", type: "webhook", ...keys }],
  });
}

async function post(url: string, body: BodyInit = HELLO, headers = {}): Promise<Reply> {
  const response = await api.send(url.slice(url.indexOf("/api/")), {
    method: "POST",
    body,
    headers,
  });
  return { status: response.status, body: await response.json() };
}

async function published(keys = {}, schema?: object) {
  const project = await api.project();
  await api.ok("POST", `/projects/${project.id}/credentials`, SIGNING);
  const workflow = await project.publish(echo(keys, schema));
  const path = `/workflows/${workflow.id}`;
  const view = async () => (await api.ok("GET", `${path}/triggers`)).data[0];
  const where = { projectId: project.id };
  const stored = async () => ({
    runs: await prisma().execution.count({ where }),
    files: await prisma().file.count({ where }),
  });
  return { project, workflow, path, view, stored, url: (await view()).url as string };
}

function form(...parts: [string, string | File][]): FormData {
  const data = new FormData();
  for (const [name, value] of parts) data.append(name, value);
  return data;
}

const note = (text = "Some words") => new File([text], "note.txt");

describe("a delivery", () => {
  it("runs the workflow with its body, and its headers without the private ones", async () => {
    const { url, view } = await published();
    const secrets = {
      cookie: "a=b",
      authorization: "Basic eA==",
      "x-signature": "0",
      "x-original-url": url,
    };
    const { status, body } = await post(`${url}?wait=true`, HELLO, {
      "X-Event": "push",
      ...secrets,
    });
    expect(status).toBe(202);
    expect(body.output.input).toEqual({ message: "hi" });
    expect(body.output.trigger).toMatchObject({ type: "webhook", id: "hook" });
    expect(Object.keys(body.output.trigger.headers)).toEqual(["content-type", "x-event"]);
    expect((await view()).last_run).toMatchObject({ id: body.id, status: "succeeded" });
  });

  it("cannot name a user", async () => {
    const { url } = await published();
    const { body } = await post(url, '{ "message": "hi", "user_id": "ada" }');
    expect(await api.final(body)).toMatchObject({ trigger: "webhook", user_id: null });
  });

  it("gives the texts of a form the types that Start asks for", async () => {
    const tags = { type: "array", items: { type: "integer" } };
    const schema = fields({
      zip: "string",
      price: "number",
      urgent: "boolean",
      tags,
      extra: "object",
      "age?": "integer",
    });
    const { url } = await published({}, schema);
    const sent = new URLSearchParams(
      'zip=01067&price=1.5&urgent=on&tags[]=1&tags[]=2&extra={"a":1}&age=',
    );
    const { input } = (await post(`${url}?wait=true`, sent)).body.output;
    expect(input).toEqual({
      zip: "01067",
      price: 1.5,
      urgent: true,
      tags: [1, 2],
      extra: { a: 1 },
    });
    sent.set("price", "cheap");
    expect((await post(url, sent)).body.error.problems).toMatchObject([{ path: "price" }]);
  });

  it("fills file fields from parts, and keeps no file of a refused one", async () => {
    const schema = fields({ count: "integer", report: "file", "photo?": "image" });
    const { url, stored, project } = await published({}, schema);
    const existing = await project.upload("private.txt", "Not for callers");
    const refused = [
      form(["count", "many"], ["report", note()]),
      form(["count", "1"], ["report", note()], ["photo", note()]),
      form(["count", "1"], ["report", note()], ["other", note()]),
      form(["count", "1"], ["report", existing.id]),
      JSON.stringify({ count: 1, report: existing }),
    ];
    for (const body of refused) expect((await post(url, body)).status).toBe(422);
    expect(await stored()).toEqual({ runs: 0, files: 1 });

    const sent = form(["count", "2"], ["report", note()], ["photo", new File([], "")]);
    const { input } = (await post(`${url}?wait=true`, sent)).body.output;
    expect(input).toMatchObject({ count: 2, report: { name: "note.txt" } });
    expect(await (await api.download(input.report)).text()).toBe("Some words");
  });

  it("is refused with the cause when it is malformed or past a limit", async () => {
    const { url, stored, view } = await published({}, fields({ "report?": "file" }));
    const multipart = { "content-type": "multipart/form-data; boundary=b" };
    const cut = '--b\r\nContent-Disposition: form-data; name="report"; filename="a"\r\n\r\nab';
    const cases: [number, BodyInit, object?][] = [
      [400, "{"],
      [400, cut, multipart],
      [400, "no parts", multipart],
      [400, "", multipart],
      [400, "x", { "content-type": "multipart/form-data" }],
      [422, "[]"],
      [413, "[".repeat(100)],
      [413, " ".repeat(20_001)],
      [413, new URLSearchParams("a=1&".repeat(1001))],
      [413, form(["text", "x".repeat(20_001)])],
      [413, form(["report", note("x".repeat(30_001))])],
    ];
    for (const [status, body, headers] of cases)
      expect((await post(url, body, headers)).status).toBe(status);
    expect(await stored()).toEqual({ runs: 0, files: 0 });
    expect((await view()).last_skip.reason).toContain("SWITCHBOARD_MAX_UPLOAD_MB");
  });

  it("is told so when its body is compressed", async () => {
    const { url } = await published();
    const { status, body } = await post(url, gzipSync(HELLO), { "content-encoding": "gzip" });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining("compressed")]);
  });

  it("starts nothing when it comes again, even at once or with another body", async () => {
    const { url, stored } = await published(
      { dedupe_header: "X-Delivery" },
      fields({ report: "file" }),
    );
    const send = (id: string, body: BodyInit) => post(url, body, { "x-delivery": id });
    const replies = await Promise.all(
      ["a", "b", "c", "d"].map((text) => send("1", form(["report", note(text)]))),
    );
    replies.push(await send("1", "not even JSON"));
    expect(replies.map(({ status }) => status)).toEqual([202, 202, 202, 202, 202]);
    expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
    expect(await stored()).toEqual({ runs: 1, files: 1 });
    await send("2", form(["report", note()]));
    expect(await stored()).toEqual({ runs: 2, files: 2 });
  });
});

describe("a signed webhook", () => {
  const sign = (encoding: "hex" | "base64", secret = SIGNING.secret) =>
    createHmac("sha256", secret).update(HELLO).digest(encoding);

  it("takes the usual spellings, and nothing unsigned or altered", async () => {
    const { url, stored } = await published({ credential: "GitHub" });
    const github = { "X-Hub-Signature-256": `sha256=${sign("hex")}` };
    for (const headers of [
      github,
      { "X-Signature": sign("hex").toUpperCase() },
      { "X-Shopify-Hmac-Sha256": sign("base64") },
    ])
      expect((await post(url, HELLO, headers)).status).toBe(202);
    for (const headers of [
      {},
      { "X-Signature": "sha256=00" },
      { "X-Signature": sign("hex", "other") },
    ])
      expect((await post(url, HELLO, headers)).status).toBe(401);
    expect((await post(url, `${HELLO} `, github)).status).toBe(401);
    expect((await stored()).runs).toBe(3);
  });

  it("needs its credential to be published, and refuses all once that is gone", async () => {
    const { url, project } = await published({ credential: "GitHub" });
    await prisma().credential.deleteMany({ where: { projectId: project.id } });
    expect((await post(url, HELLO, { "X-Signature": sign("hex") })).body.error.code).toBe(
      "unusable_credential",
    );
    const { problems } = await project.draft(echo({ credential: "Absent" }));
    expect(problems).toMatchObject([{ code: "unknown_credential", path: "triggers.0.credential" }]);
  });

  it("has a secret that is never shown, and that no node can send", async () => {
    const { project } = await published();
    const list = await api.ok("GET", `/projects/${project.id}/credentials`);
    expect(JSON.stringify(list)).not.toContain(SIGNING.secret);
    const service = await startService(() => undefined);
    const run = await project.run(
      line("Call", [http("call", service.url, { credential: "GitHub" })]),
    );
    expect(run.error).toMatchObject({
      code: "credential_origin",
      message: expect.stringContaining('"GitHub" is a signing secret'),
    });
  });
});

describe("an address", () => {
  it("outlasts publishes, follows rollbacks, and can be switched and rotated", async () => {
    const { url, workflow, path, view, project } = await published();
    const statusAfter = async (change: Promise<unknown>) =>
      change.then(async () => (await post(url)).status);
    expect(await statusAfter(api.republish(workflow, { ...echo(), name: "Two" }))).toBe(202);
    expect(await statusAfter(api.republish(workflow, line("Echo")))).toBe(404);
    expect(await statusAfter(api.ok("POST", `${path}/publish`, { version: 1 }))).toBe(202);
    expect(await statusAfter(api.ok("PATCH", `${path}/triggers/hook`, { enabled: false }))).toBe(
      409,
    );
    expect(await statusAfter(api.republish(workflow, { ...echo(), name: "Four" }))).toBe(409);
    expect(await statusAfter(api.ok("PATCH", `${path}/triggers/hook`, { enabled: true }))).toBe(
      202,
    );
    expect(await statusAfter(api.ok("POST", `${path}/triggers/hook/rotate`))).toBe(404);
    const rotated = (await view()).url;
    expect((await post(rotated)).status).toBe(202);
    await api.ok("POST", `${path}/unpublish`);
    expect([(await post(rotated)).status, (await view()).state]).toEqual([404, "draft"]);
    await api.ok("DELETE", path);

    const where = { projectId: project.id, subjectId: workflow.id };
    const log = await prisma().auditEntry.findMany({ where, orderBy: { id: "asc" } });
    expect(log.map(({ action }) => action.split(".")[1]).join(" ")).toBe(
      "published published published rolled_back disabled published enabled rotated unpublished deleted",
    );
  });

  it("stays off through the first publish after an import", async () => {
    const workflow = await (await api.project()).draft(echo());
    await switchOffNewTriggers(prisma(), workflow.id, echo());
    await api.ok("POST", `/workflows/${workflow.id}/publish`);
    const [{ state, url }] = (await api.ok("GET", `/workflows/${workflow.id}/triggers`)).data;
    expect([state, (await post(url)).status]).toEqual(["off", 409]);
  });
});
