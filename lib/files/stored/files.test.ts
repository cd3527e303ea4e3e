import { randomBytes, randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { unfence } from "@/lib/core/fence";
import { DEFAULT_LIMITS, MEGABYTE } from "@/lib/core/limits";
import { eraseRunsFinishedBefore } from "@/lib/engine/records/erase";
import { startExecution } from "@/lib/features/executions/start";
import { prisma } from "@/lib/platform/db/client";
import { agent, call, end, fields, http, line, start, turns } from "@/test/documents";
import { TEST_ADMIN_KEY } from "@/test/keys";
import { useRuntime } from "@/test/runtime";
import { sampleDocx, samplePng } from "@/test/sample-files";
import { NEVER, startService } from "@/test/web-service";
import { deleteFile, getFile, listFiles } from "./access";
import { uploadFile } from "./upload";

const LIMIT = 2 * MEGABYTE;
const api = useRuntime({ limits: { ...DEFAULT_LIMITS, fileBytes: LIMIT, unpackedBytes: LIMIT } });

const KEY = { authorization: `Bearer ${TEST_ADMIN_KEY}` };
const echo = line("Echo", [start(fields({ doc: "file" })), end({ doc: "{{ input.doc }}" })]);
const valueOf = ({ id, name, media_type, size }) => ({ id, name, media_type, size });
const filesOf = async (project) => (await api.ok("GET", `/projects/${project.id}/files`)).data;
const tryRun = (workflow, body) => api.call("POST", `/workflows/${workflow.id}/executions`, body);
const post = (project, init) =>
  api.send(`/api/v1/projects/${project.id}/files`, { method: "POST", ...init });

function form(...names) {
  const body = new FormData();
  for (const name of names) body.append(name, new Blob(["Hello"]), "a.txt");
  return body;
}

describe("an upload", () => {
  it("comes back byte for byte, even at the limit and unreadable", async () => {
    const bytes = Buffer.alloc(LIMIT, randomBytes(1001)).fill(0, 0, 16);
    const file = await (await api.project()).upload("blob.bin", bytes);
    expect(file).toMatchObject({ size: LIMIT, reading: { kind: "unreadable" } });
    expect(bytes.equals(await (await api.download(file)).bytes())).toBe(true);
  });

  it("is never served as a page, and its name stays text", async () => {
    const file = await (await api.project()).upload('../Größe "1";\n.html', "<b>Hi</b>");
    expect(file.name).toBe('Größe "1"; .html');
    expect(Object.fromEntries((await api.download(file)).headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": `attachment; filename="Gr__e _1__ .html"; filename*=UTF-8''Gr%C3%B6%C3%9Fe%20%221%22%3B%20.html`,
      "content-security-policy": expect.stringContaining("sandbox"),
      "x-content-type-options": "nosniff",
    });
  });

  it("is refused and not kept when it is, or unpacks, past a limit", async () => {
    const project = await api.project();
    for (const [name, bytes, variable] of [
      ["big.bin", new Uint8Array(LIMIT + 1), "SWITCHBOARD_MAX_UPLOAD_MB"],
      ["packed.docx", sampleDocx("a".repeat(LIMIT)), "SWITCHBOARD_MAX_UNPACKED_MB"],
    ]) {
      const { status, body } = await project.tryUpload(name, bytes);
      expect([status, body.error.message]).toEqual([413, expect.stringContaining(variable)]);
    }
    expect(await filesOf(project)).toEqual([]);
  });

  it("is refused without waiting for a body that never ends", async () => {
    const project = await api.project();
    const headers = { ...KEY, "content-type": "multipart/form-data; boundary=x" };
    const endless = new ReadableStream({ pull: (it) => it.enqueue(new Uint8Array(65536)) });
    expect((await post(project, { headers, body: endless, duplex: "half" })).status).toBe(413);
    const declared = { ...headers, "content-length": String(2 * LIMIT) };
    const silent = { headers: declared, body: new ReadableStream(), duplex: "half" };
    expect((await post(project, silent)).status).toBe(413);
  });

  const cut = '--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nHel';
  it.each([
    ["JSON", "{}", { "content-type": "application/json" }],
    ["no boundary", "x", { "content-type": "multipart/form-data" }],
    ["no parts", "x", { "content-type": "multipart/form-data; boundary=x" }],
    ["a body cut short", cut, { "content-type": "multipart/form-data; boundary=x" }],
    ["another field", form("upload"), {}],
    ["two files", form("file", "file"), {}],
  ])("says how to send one, given %s", async (_, body, headers) => {
    const reply = await post(await api.project(), { body, headers: { ...KEY, ...headers } });
    expect([reply.status, await reply.text()]).toEqual([400, expect.stringContaining("curl -F")]);
  });

  it("takes a cookie from our own origin alone, as no other change does", async () => {
    const project = await api.project();
    const local = { host: "localhost", "x-switchboard-peer": "127.0.0.1" };
    const setup = await api.send("/api/auth/setup", {
      method: "POST",
      headers: { ...local, "content-type": "application/json" },
      body: JSON.stringify({ name: "Ada", email: "ada@example.com", password: "a long password" }),
    });
    const session = { ...local, cookie: setup.headers.getSetCookie()[0].split(";")[0] };
    const own = { ...session, origin: "http://localhost" };
    const statusWith = async (headers) =>
      (await post(project, { headers, body: form("file") })).status;
    expect(await statusWith(session)).toBe(401);
    expect(await statusWith({ ...session, origin: "http://localhost:81" })).toBe(401);
    expect(await statusWith({ ...own, "sec-fetch-site": "cross-site" })).toBe(401);
    expect(await statusWith(own)).toBe(201);
    const [file] = await filesOf(project);
    expect(file.user_name).toBe("Ada");
    const removal = await api.send(`/api/v1/files/${file.id}`, { method: "DELETE", headers: own });
    expect(removal.status).toBe(401);
  });

  it("is listed page by page, and goes with its project", async () => {
    const project = await api.project();
    for (const name of ["a", "b", "c"]) await project.upload(`${name}.png`, samplePng());
    const path = `/projects/${project.id}/files?limit=2`;
    const first = await api.ok("GET", path);
    const second = await api.ok("GET", `${path}&cursor=${first.next_cursor}`);
    expect([...first.data, ...second.data].map(({ name }) => name).join()).toBe(
      "c.png,b.png,a.png",
    );
    expect(second.next_cursor).toBeNull();
    await api.ok("DELETE", `/projects/${project.id}`);
    expect(await prisma().fileChunk.count({ where: { fileId: first.data[0].id } })).toBe(0);
  });
});

describe("a run's input", () => {
  it("resolves files at any depth from the database, whatever the caller claims", async () => {
    const project = await api.project();
    const image = await project.upload("dot.png", samplePng());
    const schema = fields({
      album: fields({ photos: { type: "array", items: { type: "image" } } }),
    });
    const photos = [image.id, { ...image, name: "other.exe", size: 1 }];
    const run = await project.run(line("Album", [start(schema)]), { album: { photos } });
    expect(run.input).toEqual({ album: { photos: [valueOf(image), valueOf(image)] } });
  });

  it("refuses, by field, what is no image, another user's or another project's", async () => {
    const project = await api.project();
    const text = await project.upload("fake.png", "Not an image");
    const bobs = await project.upload("b.png", samplePng(), { user_id: "bob" });
    const foreign = await (await api.project()).upload("c.png", samplePng());
    const schema = fields({ a: "image", b: "file", c: "file" });
    const { status, body } = await tryRun(await project.publish(line("Three", [start(schema)])), {
      user_id: "ann",
      input: { a: text.id, b: bobs, c: foreign.id },
      attachments: [text, "no\0such"],
    });
    expect(status).toBe(422);
    expect(body.error.problems.map(({ path, code }) => `${path} ${code}`)).toEqual([
      "a not_an_image",
      "b unknown_file",
      "c unknown_file",
      "attachments.1 unknown_file",
    ]);
  });

  it("keeps a file from being deleted until the run ends", async () => {
    const project = await api.project();
    const file = await project.upload("a.png", samplePng());
    const slow = await project.publish(
      line("Slow", [http("get", (await startService(() => NEVER)).url)]),
    );
    const run = await api.start(slow, undefined, { attachments: [file.id] });
    expect((await api.call("DELETE", `/files/${file.id}`)).status).toBe(409);
    await api.ok("POST", `/executions/${run.id}/cancel`);
    await api.ok("DELETE", `/files/${file.id}`);
    expect((await api.download(file)).status).toBe(404);
  });
});

it("shows a member their own files and those of their runs, and no other", async () => {
  const project = await api.project();
  const [ann, bob] = await Promise.all(
    ["ann", "bob"].map(async (id) => {
      await prisma().user.create({ data: { id, name: id, email: `${id}@example.com` } });
      await prisma().member.create({
        data: { projectId: project.id, userId: id, role: "builder" },
      });
      return { kind: "user", id, name: id, email: `${id}@example.com`, instanceAdmin: false };
    }),
  );
  const upload = { name: "a.png", declaredType: "", bytes: samplePng(), fields: {} };
  const anns = await uploadFile(ann, project.id, async () => upload);
  const nobodys = await project.upload("n.png", samplePng());
  const namesake = await project.upload("x.png", samplePng(), { user_id: "bob" });
  const workflow = await project.publish(echo);
  const run = (actor, doc) =>
    startExecution(actor, workflow.id, { input: { doc }, wait: true }, { trigger: "chat" });

  for (const { id } of [anns, nobodys, namesake]) {
    await expect(getFile(bob, id)).rejects.toMatchObject({ status: 404 });
    await expect(deleteFile(bob, id)).rejects.toMatchObject({ status: 404 });
    await expect(run(bob, id)).rejects.toMatchObject({ status: 422 });
  }
  expect((await listFiles(bob, project.id, { user_id: "ann" })).data).toEqual([]);
  expect((await listFiles(ann, project.id, {})).data).toMatchObject([{ id: anns.id }]);
  expect((await run(ann, anns.id)).status).toBe("succeeded");

  await run({ ...bob, instanceAdmin: true }, nobodys.id);
  expect(await getFile(bob, nobodys.id)).toMatchObject({ name: "n.png" });
  await expect(deleteFile(bob, nobodys.id)).rejects.toMatchObject({ status: 403 });
});

describe("a capability", () => {
  const door = (config) => line("Door", [{ id: "agent", type: "orchestrator", config }]);

  it("gets a file of the run, while any other id is refused and spends no budget", async () => {
    const project = await api.project();
    const attached = await project.upload("a.txt", "Mine");
    const other = await project.upload("b.txt", "Not attached");
    const ids = [other.id, randomUUID(), attached.id, attached.id];
    const model = await project.model(turns(ids.map((doc) => call("uc_echo", { doc }))));
    await project.publish(echo);
    const more = { attachments: [attached.id] };
    const run = await project.run(door({ max_capability_calls: 1 }), undefined, more);
    const results = model.requests.at(-1).toolResults;
    expect(results[0]).toContain("- doc is not a file of this run");
    expect(results[1]).toBe(results[0]);
    expect(JSON.parse(unfence(results[2]))).toEqual({ doc: valueOf(attached) });
    expect(results[3]).toContain("limit reached (1)");
    expect(run.children).toHaveLength(1);
    expect(await prisma().runFile.count({ where: { executionId: run.children[0].id } })).toBe(1);
  });

  it("grants nothing by returning data that looks like a file", async () => {
    const project = await api.project();
    const other = await project.upload("b.png", samplePng());
    const model = await project.model(
      turns([call("uc_forge")], [call("uc_echo", { doc: other.id })]),
    );
    await project.publish(line("Forge", [end({ file: valueOf(other) })]));
    await project.publish(echo);
    await project.run(line("Door", [agent({ tool_workflow_ids: ["forge", "echo"] })]));
    expect(model.requests.at(-1).toolResults.at(-1)).toContain("doc is not a file of this run");
  });

  it("returns a large image as its facts, to be passed on, and pruned with its last run", async () => {
    const project = await api.project();
    const body = Buffer.concat([samplePng()], MEGABYTE);
    const service = await startService(() => ({ body, headers: { "content-type": "image/png" } }));
    const download = http("get", `${service.url}/chart.png`, { response: "file" });
    await project.publish(line("Chart", [download, end({ chart: "{{ get.body }}" })]));
    const echoing = await project.publish(echo);
    const model = await project.model((request) => {
      const [first] = request.toolResults;
      const doc = first && JSON.parse(unfence(first)).chart.id;
      return turns([call("uc_chart")], [call("uc_echo", { doc })])(request);
    });
    const run = await project.run(door({}));
    const results = model.requests.at(-1).toolResults.map((it) => JSON.parse(unfence(it)));
    const chart = {
      id: expect.any(String),
      name: "chart.png",
      media_type: "image/png",
      size: MEGABYTE,
    };
    expect(results).toEqual([{ chart }, { doc: chart }]);

    const upload = await project.upload("kept.png", samplePng());
    const input = { doc: results[0].chart };
    await api.run(echoing, input, { attachments: [upload] });
    await prisma().execution.update({ where: { id: run.id }, data: { finishedAt: new Date(0) } });
    await eraseRunsFinishedBefore(new Date(1));
    expect(await filesOf(project)).toHaveLength(2);
    await eraseRunsFinishedBefore(new Date(Date.now() + 60_000));
    expect(await filesOf(project)).toMatchObject([{ name: "kept.png" }]);
  });
});
