// @module-tag long
// Every stated limit, far exceeded, against a real server that has little memory.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { pipeline, Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { constants, deflateRawSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { MEGABYTE } from "@/lib/core/limits";
import { Api } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { http, line, set } from "@/test/documents";
import { cleanUp, startServer } from "@/test/process";

const HEAP_MB = 256;
const MOST_RESIDENT_MB = 600;
const TERABYTE = MEGABYTE ** 2;
const YAML = { "content-type": "application/yaml" };
const FORM = { "content-type": "multipart/form-data; boundary=edge" };
const FILE_PART = '--edge\r\nContent-Disposition: form-data; name="file"; filename="a.bin"\r\n\r\n';

let server, api, project;

async function start(variables) {
  const { url } = await createMigratedDatabase();
  server = await startServer({ DATABASE_URL: url, ...variables });
  api = new Api((path, init) => fetch(server.url + path, init));
  project = await api.project();
}
afterAll(cleanUp);

function* endless(first = "") {
  yield Buffer.from(first);
  for (const chunk = Buffer.alloc(MEGABYTE, "x"); ;) yield chunk;
}

/** Sends a body that never ends, or none, so only a refusal in the middle of it can be heard. */
async function flood(path, headers, chunks) {
  const sent = request(`${server.url}/api/v1${path}`, {
    method: "POST",
    headers: { authorization: `Bearer ${server.adminKey}`, ...headers },
  });
  if (chunks) pipeline(Readable.from(chunks), sent, () => {});
  else sent.flushHeaders();
  const [response] = await once(sent, "response");
  const body = await json(response);
  sent.on("error", () => {}).destroy();
  return { status: response.statusCode, body };
}

/** A Word file of 2 MB whose text unpacks to 2 GB. */
function zipBomb() {
  const block = deflateRawSync(Buffer.alloc(MEGABYTE), { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(2048).fill(block), deflateRawSync("")]);
  const parts = { "[Content_Types].xml": strToU8("<Types/>"), "word/document.xml": packed };
  const zip = Buffer.from(zipSync(parts, { level: 0 }));
  const entry = zip.lastIndexOf("PK\x01\x02");
  zip.writeUInt16LE(8, entry + 10);
  zip.writeUInt32LE(2048 * MEGABYTE, entry + 24);
  return zip;
}

const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const nodes = (count) => Array.from({ length: count }, (_, index) => set(`n${index}`));
const documents = () => `/projects/${project.id}/workflows`;
const files = () => `/projects/${project.id}/files`;
const create = (document, headers) => api.call("POST", documents(), document, headers);
const startWith = async (input) =>
  api.call("POST", `/workflows/${(await project.publish(line("Echo"))).id}/executions`, input);

function aliasesOfAliases() {
  const level = (index) => `a${index + 1}: &a${index + 1} [${Array(10).fill(`*a${index}`)}]`;
  return ["a0: &a0 text", ...Array.from({ length: 12 }, (_, index) => level(index))].join("\n");
}

describe("a server with the default limits", () => {
  beforeAll(() => start({ NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` }));

  afterEach(async () => {
    expect((await api.send("/api/health", {})).status).toBe(200);
    // Only Linux keeps the peak of a process that is running. Elsewhere the heap's cap is the check.
    if (process.platform !== "linux") return;
    const [, peak] = /VmHWM:\s*(\d+) kB/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"));
    expect(peak / 1024).toBeLessThan(MOST_RESIDENT_MB);
  });

  it.each([
    ["a declared request", "PAYLOAD_MB", () => flood("/projects", { "content-length": TERABYTE })],
    ["a chunked request", "PAYLOAD_MB", () => flood("/projects", {}, endless())],
    [
      "one with a key",
      "PAYLOAD_MB",
      () => flood("/projects", { "idempotency-key": "k" }, endless()),
    ],
    [
      "a declared upload",
      "UPLOAD_MB",
      () => flood(files(), { ...FORM, "content-length": TERABYTE }),
    ],
    ["a chunked upload", "UPLOAD_MB", () => flood(files(), FORM, endless(FILE_PART))],
    ["a zip bomb", "UNPACKED_MB", () => project.tryUpload("bomb.docx", zipBomb())],
    ["many nodes", "DOCUMENT_NODES", () => create({ name: "Many", nodes: nodes(50_000) })],
    [
      "many nodes in YAML",
      "DOCUMENT_NODES",
      () => create(`nodes:\n${"- id: n\n".repeat(500_000)}`, YAML),
    ],
    ["a large document", "DOCUMENT_MB", () => create({ name: "x".repeat(9 * MEGABYTE) })],
    ["a large YAML document", "DOCUMENT_MB", () => create("- x\n".repeat(2 * MEGABYTE), YAML)],
    ["a deep document", "JSON_DEPTH", () => create(`{"name":${nested(64)}}`)],
    ["a deep request", "JSON_DEPTH", () => startWith(`{"input":${nested(4 * MEGABYTE)}}`)],
    ["deep JSON sent as YAML", "JSON_DEPTH", () => create(`{"a":${nested(2 * MEGABYTE)}}`, YAML)],
    ["a deep document of megabytes", "JSON_DEPTH", () => create(`{"a":${nested(2 * MEGABYTE)}}`)],
    ["wide YAML", "DOCUMENT_MB", () => create(`a: [${"1,".repeat(2 * MEGABYTE)}]`, YAML)],
    ["deep YAML", "JSON_DEPTH", () => create(`a: ${nested(2 * MEGABYTE)}`, YAML)],
    [
      "aliases of a long text",
      "DOCUMENT_MB",
      () => create(`a: &a ${"x".repeat(4 * MEGABYTE)}\nb: [${Array(90).fill("*a")}]`, YAML),
    ],
  ])("refuses %s, and names SWITCHBOARD_MAX_%s", async (_what, limit, send) => {
    const { status, body } = await send();
    expect(body.error.message).toContain(`SWITCHBOARD_MAX_${limit}`);
    expect([status, body.error.code]).toEqual([413, "limit_exceeded"]);
  });

  it("refuses deep YAML in an import, and names the file and the limit", async () => {
    const given = [{ name: "deep.yaml", text: `a: ${nested(2 * MEGABYTE)}` }];
    const { body } = await api.call("POST", `/projects/${project.id}/import`, { files: given });
    expect(body.error.message).toMatch(/deep\.yaml.*SWITCHBOARD_MAX_JSON_DEPTH/);
  });

  it("imports and exports JSON with more values than YAML may have", async () => {
    const { id } = await api.project();
    const table = line("Table", [set("table", { rows: Array(300_000).fill(1) })], { nme: "" });
    const given = [{ name: "table.json", text: JSON.stringify(table) }];
    await api.ok("POST", `/projects/${id}/import`, { files: given, allow_problems: true });
    const [{ text }] = (await api.ok("GET", `/projects/${id}/export?format=yaml`)).files;
    expect(JSON.parse(text).nodes[1].config.values.rows).toHaveLength(300_000);
  });

  it("refuses aliases of aliases", async () => {
    const { status, body } = await create(aliasesOfAliases(), YAML);
    expect([400, 413]).toContain(status);
    expect(body.error.message).toMatch(/alias|SWITCHBOARD_MAX_DOCUMENT_MB/i);
  });

  it.each([
    ["application/json", "PAYLOAD_MB"],
    ["application/pdf", "UPLOAD_MB"],
  ])("hangs up on an endless reply of %s", async (type, limit) => {
    const service = createServer((_request, response) => {
      response.writeHead(200, { "content-type": type });
      pipeline(Readable.from(endless()), response, () => {});
    });
    await once(service.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void service.close().closeAllConnections());
    const call = http("call", `http://127.0.0.1:${service.address().port}`);
    const { error } = await project.run(line(`Endless ${type}`, [call]));
    expect(error.message).toContain(`SWITCHBOARD_MAX_${limit}`);
  });

  it("fails a step whose output would be a gigabyte", async () => {
    const copies = set("copies", { all: Array(1000).fill("{{ input.message }}") });
    const { error } = await project.run(line("Copies", [copies]), {
      message: "x".repeat(MEGABYTE),
    });
    expect(error.message).toContain("SWITCHBOARD_MAX_PAYLOAD_MB");
  });
});

it("takes what is past the default limits once they are raised", async () => {
  await start({
    SWITCHBOARD_MAX_PAYLOAD_MB: "12",
    SWITCHBOARD_MAX_DOCUMENT_MB: "12",
    SWITCHBOARD_MAX_DOCUMENT_NODES: "2001",
    SWITCHBOARD_MAX_JSON_DEPTH: "100",
    SWITCHBOARD_MAX_UPLOAD_MB: "101",
    SWITCHBOARD_MAX_UNPACKED_MB: "2000",
  });
  const deep = set("deep", { list: JSON.parse(nested(90)), text: "x".repeat(11 * MEGABYTE) });
  expect((await create({ name: "Large", nodes: [deep, ...nodes(2000)] })).status).toBe(201);
  const upload = await flood(files(), { ...FORM, "content-length": TERABYTE });
  expect(upload.body.error.message).toContain("larger than 101 MB");
  const bomb = await project.tryUpload("bomb.docx", zipBomb());
  expect(bomb.body.error.message).toContain("more than 2000 MB");
});
