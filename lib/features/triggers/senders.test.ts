import { createHmac } from "node:crypto";
import { describe, expect, it } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { end, fields, http, line, start } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { samplePdf } from "@/test/sample-files";
import { startService } from "@/test/web-service";

const api = useRuntime();
const KEY = Buffer.from("twenty-four bytes of key");
const SECRET = `whsec_${KEY.toString("base64")}`;
const FORM = { "content-type": "application/x-www-form-urlencoded" };
const hmac = (text, key = SECRET, encoding = "hex") =>
  createHmac("sha256", key).update(text).digest(encoding);
const now = () => Math.floor(Date.now() / 1000);

const SIGN = {
  github: (body) => ({ "x-hub-signature-256": `sha256=${hmac(body)}`, "x-github-delivery": "1" }),
  stripe: (body, time = now()) => ({
    "stripe-signature": `t=${time},v1=${hmac("older")},v1=${hmac(`${time}.${body}`)}`,
  }),
  slack: (body, time = now()) => ({
    "x-slack-request-timestamp": `${time}`,
    "x-slack-signature": `v0=${hmac(`v0:${time}:${body}`)}`,
  }),
  standard: (body, time = now()) => ({
    "webhook-id": "msg_1",
    "webhook-timestamp": `${time}`,
    "webhook-signature": `v1,${hmac("older", KEY, "base64")} v1,${hmac(`msg_1.${time}.${body}`, KEY, "base64")}`,
  }),
};

async function hook(keys, schema = { type: "object" }, nodes = [end("{{ input }}")]) {
  const project = await api.project();
  await api.ok("POST", `/projects/${project.id}/credentials`, {
    name: "Key",
    type: "signing_secret",
    secret: SECRET,
  });
  const triggers = [{ id: "hook", type: "webhook", ...keys }];
  const { id } = await project.publish(line("Hook", [start(schema), ...nodes], { triggers }));
  const [{ url }] = (await api.ok("GET", `/workflows/${id}/triggers`)).data;
  return {
    post: (body, headers = {}, query = "") =>
      api.request(new URL(url).pathname + query, { method: "POST", body, headers }),
    runs: () => prisma().execution.count({ where: { projectId: project.id } }),
  };
}

describe("a named sender", () => {
  it.each(Object.keys(SIGN))(
    "is checked in the way of %s, and each event runs once",
    async (signature) => {
      const { post, runs } = await hook({ signature, credential: "Key" });
      const body = '{"id":"evt_1","event_id":"Ev1"}';
      const sign = SIGN[signature];
      const refused = [{}, sign(`${body} `), { "x-signature": hmac(body) }];
      if (signature !== "github")
        refused.push(sign(body, now() - 400), sign(body, now() + 400), sign(body, "soon"));
      for (const headers of refused) expect((await post(body, headers)).status).toBe(401);
      expect((await post(body, sign(body))).status).toBe(202);
      expect((await post(body, sign(body, now() - 10))).status).toBe(202);
      expect(await runs()).toBe(1);
    },
  );

  it("cannot be named without a credential", async () => {
    const triggers = [{ id: "hook", type: "webhook", signature: "stripe" }];
    const { problems } = await (await api.project()).draft(line("Open", [], { triggers }));
    expect(problems).toMatchObject([{ path: "triggers.0.credential" }]);
  });

  it("answers Slack's signed challenge without a run, and a slash command with nothing", async () => {
    const { post, runs } = await hook({ signature: "slack", credential: "Key" });
    const body = '{"type":"url_verification","challenge":"abc"}';
    expect((await post(body)).status).toBe(401);
    expect(await (await post(body, SIGN.slack(body))).json()).toEqual({ challenge: "abc" });
    expect(await runs()).toBe(0);
    const reply = await post("command=%2Fhr", { ...FORM, ...SIGN.slack("command=%2Fhr") });
    expect([reply.status, await reply.text(), await runs()]).toEqual([200, "", 1]);
  });

  it("answers GitHub's ping, and reads its form", async () => {
    const { post, runs } = await hook(
      { signature: "github", credential: "Key", reply: "output" },
      fields({ ref: "string" }),
    );
    const ping = await post("{}", { ...SIGN.github("{}"), "x-github-event": "ping" });
    expect([ping.status, await runs()]).toEqual([200, 0]);
    const body = `payload=${encodeURIComponent('{"ref":"main"}')}`;
    expect(await (await post(body, { ...FORM, ...SIGN.github(body) })).json()).toEqual({
      ref: "main",
    });
  });
});

describe("a body that is no object", () => {
  const order = '<o:order xmlns:o="urn:o" id="7"><line>a &amp; b</line><paid>true</paid></o:order>';
  const latin = Buffer.from(
    '<?xml version="1.0" encoding="ISO-8859-1"?><city>Köln</city>',
    "latin1",
  );
  it.each([
    ["application/json", "[1]", { events: "array", "note?": "string" }, { events: [1] }],
    ["application/json", "[1]", {}, { body: [1] }],
    ["text/plain", "[warn] disk", { message: "string" }, { message: "[warn] disk" }],
    ["text/csv", "a,b", { body: "string", "other?": "string" }, { body: "a,b" }],
    ["application/octet-stream", '{"n":1}', { n: "integer" }, { n: 1 }],
    ["text/xml", order, {}, { order: { id: "7", line: "a & b", paid: "true" } }],
    [
      "text/xml",
      order,
      { id: "integer", line: "array", paid: "boolean" },
      { id: 7, line: ["a & b"], paid: true },
    ],
    ["text/xml", order, { xml: "string" }, { xml: order }],
    ["application/xml", latin, { city: "string" }, { city: "Köln" }],
  ])("as %s fills Start (%#)", async (type, body, types, input) => {
    const { post } = await hook({ reply: "output" }, fields(types));
    expect(await (await post(body, { "content-type": type })).json()).toEqual(input);
  });

  it("fills a file field, and is refused with the cause where nothing fits", async () => {
    const pdf = await samplePdf("Invoice");
    const headers = {
      "content-type": "application/pdf",
      "content-disposition": 'attachment; filename="a.pdf"',
    };
    const takes = await hook({ reply: "output" }, fields({ scan: "file" }));
    expect((await (await takes.post(pdf, headers)).json()).scan).toMatchObject({
      name: "a.pdf",
      size: pdf.length,
    });
    const { post, runs } = await hook({}, fields({ a: "string", b: "string" }));
    const xml = { "content-type": "text/xml" };
    for (const [body, type, cause] of [
      [Buffer.from([0xff, 0]), headers, "The body is a file"],
      ["words", {}, "The body is text"],
      ["<a><b>", xml, "not valid XML"],
      ['<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', xml, "undefined entity"],
      ["<a>".repeat(100), xml, "nested"],
    ])
      expect((await (await post(body, type)).json()).error.message).toContain(cause);
    expect(await runs()).toBe(0);
  });
});

describe("the bare reply", () => {
  it("is the output, which may read the query but not its secrets", async () => {
    const { post } = await hook({ reply: "output" }, undefined, [end("Got {{ trigger.query }}")]);
    const reply = await post("", {}, "?shop=K%C3%B6ln&API_KEY=abc&wait=true");
    expect([reply.status, reply.headers.get("content-type"), await reply.text()]).toEqual([
      200,
      "text/plain; charset=utf-8",
      'Got {"shop":"Köln"}',
    ]);
  });

  it("is a 500 that names no host when the run fails", async () => {
    const service = await startService(() => ({ status: 500 }));
    const { post } = await hook({ reply: "output" }, undefined, [http("call", service.url)]);
    const reply = await post("");
    expect(reply.status).toBe(500);
    expect((await reply.json()).error).toEqual({
      code: "http_error",
      message: expect.not.stringContaining("127.0.0.1"),
    });
  });
});
