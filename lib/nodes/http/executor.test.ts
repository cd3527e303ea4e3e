import { describe, expect, it } from "vitest";
import { stepOf } from "@/test/api-client";
import { fields, http, line, start } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { NEVER, startService } from "@/test/web-service";

const api = useRuntime();

async function send(config, input = {}, reply = undefined) {
  const service = await startService(() => reply);
  const nodes = [
    start({ ...fields({ "left-out?": "string" }), additionalProperties: true }),
    http("call", "/", { base_url: service.url, ...config }),
  ];
  const run = await (await api.project()).run(line("Call", nodes), input);
  return { run, request: service.requests[0] };
}

describe("the HTTP node", () => {
  it("gives the status, the headers and the parsed body, and records its request", async () => {
    const reply = { status: 201, headers: { "x-id": "7" }, body: { ok: true } };
    const { run, request } = await send(
      { method: "post", body: { n: "{{ input.n }}" } },
      { n: 5 },
      reply,
    );
    expect(run.output).toMatchObject({ status: 201, headers: { "x-id": "7" }, body: { ok: true } });
    expect(request).toMatchObject({
      method: "POST",
      body: '{"n":5}',
      headers: { "content-type": "application/json" },
    });
    expect(request.headers["idempotency-key"]).toMatch(/^[\da-f-]{36}$/);
    expect(stepOf(run, "call").input).toMatchObject({ method: "POST", body: '{"n":5}' });
  });

  it("keeps a value one value in the path and the query", async () => {
    const query = { tags: ["a", "{{ input.v }}"], absent: "{{ input.left-out }}" };
    const { request } = await send(
      { url: "users/{{ input.v }}?q={{ input.v }}", query },
      { v: "a/b?c&d#é" },
    );
    const value = "a%2Fb%3Fc%26d%23%C3%A9";
    expect(request.url).toBe(`/users/${value}?q=${value}&tags=a&tags=${value}`);
  });

  it.each(["", ".", ".."])(
    "fails before sending when a value makes a path segment %j",
    async (id) => {
      const { run, request } = await send(
        { method: "DELETE", url: "/users/{{ input.id }}" },
        { id },
      );
      expect(run.error).toMatchObject({ code: "invalid_url", node_id: "call" });
      expect(request).toBeUndefined();
    },
  );

  it("lets no value add a line to the headers", async () => {
    const { run, request } = await send(
      { headers: { "X-Name": "{{ input.v }}" } },
      { v: "a\r\nX-Admin: 1" },
    );
    expect(run.error.code).toBe("invalid_header");
    expect(request).toBeUndefined();
  });

  it("sends a header outside ASCII as UTF-8", async () => {
    const { request } = await send({ headers: { "X-Name": "{{ input.v }}" } }, { v: "休暇" });
    expect(Buffer.from(request.headers["x-name"], "latin1").toString()).toBe("休暇");
  });

  it("keeps a value one value in JSON that was typed as text", async () => {
    const v = '", "admin": true, "x": "\\';
    const body = '{"in": "\\"<{{ input.v }}>", "out": {{ input.v }}, "n": {{ input.n }}}';
    const { request } = await send({ method: "POST", body }, { v, n: 1 });
    expect(JSON.parse(request.body)).toEqual({ in: `"<${v}>`, out: v, n: 1 });
  });

  it("sends forms and text", async () => {
    const form = await send(
      { method: "PUT", body_type: "form", body: { a: "{{ input.v }}" } },
      { v: "1&b=2" },
    );
    expect(form.request.body).toBe("a=1%26b%3D2");
    const text = await send(
      { method: "PUT", body_type: "text", body: "v={{ input.v }}" },
      { v: "1&b" },
    );
    expect(text.request).toMatchObject({
      body: "v=1&b",
      headers: { "content-type": "text/plain; charset=utf-8" },
    });
  });

  it("fails on a status of 400 or more, and quotes the server but not the query", async () => {
    const { run } = await send(
      { query: { key: "hush" } },
      {},
      { status: 400, body: { error: "No city" } },
    );
    expect(run.error).toMatchObject({
      code: "http_error",
      message: expect.stringMatching(/400.*No city/),
    });
    expect(run.error.message).not.toContain("hush");
  });

  it("does not take a service's trouble with its database for its own, and call again", async () => {
    const reply = { status: 500, body: "Connection terminated unexpectedly" };
    expect((await send({ method: "POST" }, {}, reply)).run.error.code).toBe("http_error");
  });

  it("fails on a reply that takes too long", async () => {
    expect((await send({ timeout_seconds: 0.05 }, {}, NEVER)).run.error.code).toBe("http_timeout");
  });

  it.each([
    ["text/plain; charset=iso-8859-1", Buffer.from("Köln", "latin1"), "Köln"],
    ["application/json", Buffer.from('\uFEFF{"a":"\\u0000\\ud800"}'), { a: "\0\ud800" }],
    [
      "application/problem+json",
      '{"id":12345678901234567890,"t":"\\"12345678901234567890"}',
      { id: "12345678901234567890", t: '"12345678901234567890' },
    ],
    ["application/json", "{broken", "{broken"],
    ["text/plain", "", null],
  ])("reads a reply of %s without changing a value", async (type, body, expected) => {
    expect(
      (await send({}, {}, { headers: { "content-type": type }, body })).run.output.body,
    ).toEqual(expected);
  });

  it.each([
    ["limit_exceeded", { body: "[".repeat(50_000) + "]".repeat(50_000) }],
    ["response_too_large", { body: Buffer.alloc(11 * 1024 * 1024, "a") }],
  ])("fails with %s on a reply that it cannot keep", async (code, reply) => {
    expect((await send({}, {}, reply)).run.error.code).toBe(code);
  });

  it("goes through the address guard, which says how to allow a host", async () => {
    const service = await startService();
    const notAllowed = service.url.replace("127.0.0.1", "127.0.0.2");
    const run = await (await api.project()).run(line("Call", [http("call", notAllowed)]));
    expect(run.error).toMatchObject({
      code: "address_blocked",
      message: expect.stringContaining("SWITCHBOARD_ALLOW_HOSTS"),
    });
  });
});
