import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { MEGABYTE } from "@/lib/core/limits";
import { stepOf } from "@/test/api-client";
import { fields, http, line, start } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { sampleDocx, samplePdf, samplePng, scannedPdf } from "@/test/sample-files";
import { startService } from "@/test/web-service";
import { storeDownload } from "./download";

const api = useRuntime();
const TOKEN = "Zq7Kx9Wv-token";
const typed = (type, body, headers = {}) => ({
  headers: { "content-type": type, ...headers },
  body,
});
const bytesOf = async (file) => Buffer.from(await (await api.download(file)).arrayBuffer());
const extract = (source) => ({ id: "read", type: "extract", config: { source } });

async function download(reply, config = {}, after = []) {
  const service = await startService(() => reply);
  const project = await api.project();
  const credential = { name: "key", type: "bearer", token: TOKEN, origins: [service.url] };
  await api.ok("POST", `/projects/${project.id}/credentials`, credential);
  return project.run(line("Get", [http("call", `${service.url}/q%C3%BC?x=1`, config), ...after]));
}

describe("a download", () => {
  it.each([
    ["qü.png", "image/png", typed("image/png", samplePng())],
    ["qü.pdf", "application/pdf", typed("text/plain", samplePdf("mislabelled"))],
    [
      "€.bin",
      "application/x-own",
      typed("application/x-own", Buffer.from([0, 255, 1, 2]), {
        "content-disposition":
          "attachment; filename=\"e.bin\"; filename*=UTF-8''..%2F%E2%82%AC.bin",
      }),
    ],
    [
      "a b.csv",
      "text/csv",
      typed("application/octet-stream", Buffer.from("a,b"), {
        "content-disposition": "attachment; filename=a b.csv",
      }),
    ],
  ])("that is binary becomes the file %s, byte for byte", async (name, media_type, reply) => {
    const { output } = await download(reply);
    expect(output.body).toEqual({
      id: expect.any(String),
      name,
      media_type,
      size: reply.body.length,
    });
    expect(await bytesOf(output.body)).toEqual(reply.body);
  });

  it("of text becomes a file only when asked, and may then pass the limit of a reply", async () => {
    expect((await download(typed("text/csv", "a,b"))).output.body).toBe("a,b");
    const large = await download(typed("text/csv", Buffer.alloc(10 * MEGABYTE + 1, "a")), {
      response: "file",
    });
    expect(large.output.body).toMatchObject({ name: "qü.csv", size: 10 * MEGABYTE + 1 });
  });

  it("is refused by the size that it declares", async () => {
    const run = await download(
      typed("image/png", "a", { "content-length": String(101 * MEGABYTE) }),
    );
    expect(run.error.message).toContain("SWITCHBOARD_MAX_UPLOAD_MB");
  });

  it("is stored once when its request is sent again", async () => {
    const run = await download(typed("image/png", samplePng()));
    const facts = { id: run.id, projectId: run.project_id, user: null };
    const store = (bytes) => storeDownload(facts, "key", "http://a/b", { headers: {}, bytes });
    expect(await store(samplePng(1))).toEqual(await store(samplePng(64)));
  });

  it("has an echoed credential redacted from its text and its name", async () => {
    const named = { "content-disposition": `attachment; filename="${TOKEN}.txt"` };
    const { output } = await download(typed("text/plain", `a ${TOKEN}`, named), {
      credential: "key",
      response: "file",
    });
    expect(output.body.name).toBe("[redacted].txt");
    expect(String(await bytesOf(output.body))).toBe("a [redacted]");
  });

  it.each([
    ["bytes", Buffer.concat([samplePng(), Buffer.from(TOKEN)])],
    ["gzip", gzipSync(TOKEN.repeat(9))],
    ["a Word file", sampleDocx(TOKEN)],
    ["a PDF's text", samplePdf(TOKEN.replace("-", "\n-"))],
  ])("is not kept with the credential in %s", async (_, body) => {
    const run = await download(typed("application/octet-stream", body), { credential: "key" });
    expect(run.error.code).toBe("credential_in_download");
  });
});

describe("Extract", () => {
  const read = (type, body, more = {}) => {
    const node = extract("call.body");
    const nodes = [{ ...node, config: { ...node.config, ...more } }];
    return download(typed(type, body), { response: "file", credential: "key" }, nodes);
  };

  it("gives a document's text in part if asked, and warns of the pages that it could not read", async () => {
    const run = await read("application/pdf", samplePdf("Due in May", null), {
      allow_partial: true,
    });
    expect(run.output).toEqual({
      text: "Due in May",
      tables: [],
      name: "qü.pdf",
      media_type: "application/pdf",
    });
    expect(stepOf(run, "read").warnings).toMatchObject([{ code: "pages_without_text" }]);
  });

  it("gives a table's rows by the names of their columns", async () => {
    const { output } = await read("text/csv", "code;city;n\n007;A, B;1\n008;;2\n");
    const rows = [
      { code: "007", city: "A, B", n: 1 },
      { code: "008", city: null, n: 2 },
    ];
    expect(output.tables).toEqual([{ sheet: null, columns: ["code", "city", "n"], rows }]);
    expect(output.text).toBe('code,city,n\n007,"A, B",1\n008,,2');
  });

  it.each([
    ["no_text", "application/pdf", scannedPdf()],
    ["no_text", "image/png", samplePng()],
    ["file_empty", "text/plain", ""],
    ["file_unsupported", "application/gzip", gzipSync("a")],
  ])("fails with %s on a file of %s, and names it", async (code, type, body) => {
    expect((await read(type, body)).error).toMatchObject({
      code,
      node_id: "read",
      message: expect.stringContaining("qü."),
    });
  });

  it("reads no file that has not reached the run", async () => {
    const project = await api.project();
    const { id } = await project.upload("a.png", samplePng());
    const run = await project.run(line("Read", [extract("input.message")]), { message: id });
    expect(run.error.code).toBe("unknown_file");
  });
});

describe("a multipart body", () => {
  async function post(body, inputOf, schema = { file: "file" }) {
    const service = await startService();
    const project = await api.project();
    const file = await project.upload('é "1".txt', "one\r\n--two\n");
    const call = http("call", service.url, { method: "POST", body_type: "multipart", body });
    const run = await project.run(line("Post", [start(fields(schema)), call]), inputOf(file));
    return { run, request: service.requests[0] };
  }

  it("carries files and fields, and no name or value adds a part", async () => {
    const name = 'a"; filename="b\r\n';
    const body = {
      files: ["{{ input.file }}", "{{ input.file }}"],
      [name]: "x\r\n--",
      json: { n: 1 },
      none: null,
    };
    const { request } = await post(body, ({ id }) => ({ file: id }));
    const form = await new Response(request.body, { headers: request.headers }).formData();
    expect([...form.keys()]).toEqual(["files", "files", name, "json"]);
    expect([form.get(name), form.get("json")]).toEqual(["x\r\n--", '{"n":1}']);
    expect(form.get("files")).toMatchObject({ name: 'é "1".txt', type: "text/plain" });
    expect(await form.get("files").text()).toBe("one\r\n--two\n");
  });

  it("sends nothing for a value that only looks like a file of the run", async () => {
    const { run, request } = await post({ file: "{{ input.copy }}" }, (copy) => ({ copy }), {
      copy: "object",
    });
    expect([run.error.code, request]).toEqual(["unknown_file", undefined]);
  });
});
