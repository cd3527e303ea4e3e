import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { setSettings } from "@/lib/platform/settings/settings";
import { testSettings } from "@/test/database";
import { guardedFetch } from "./guarded-fetch";
import { networkError } from "./network-error";
import { readBody } from "./read-body";

const allow = (...allowHosts) => setSettings(testSettings({ allowHosts }));
beforeEach(() => allow("127.0.0.1"));

async function serve(handle = (_request, response) => response.end("ok")) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers, socket } = request;
    seen.push({ method, url, headers, socket, body: await text(request) });
    handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}`, port, seen };
}

const redirecting = (status, location) =>
  serve((request, response) =>
    request.url === "/" ? response.writeHead(status, { location }).end() : response.end("there"),
  );

describe("the guard", () => {
  it.each(["127.0.0.1", "localhost"])("sends nothing to %s unless allowed", async (host) => {
    const { port, seen } = await serve();
    const url = `http://${host}:${port}`;
    expect(await (await guardedFetch(url)).text()).toBe("ok");
    allow();
    await expect(guardedFetch(url)).rejects.toMatchObject({ code: "address_blocked" });
    expect(seen).toHaveLength(1);
  });

  it("judges each redirect again", async () => {
    const target = await serve();
    const first = await redirecting(302, target.url);
    allow(`127.0.0.1:${first.port}`);
    await expect(guardedFetch(first.url)).rejects.toMatchObject({ code: "address_blocked" });
    expect(target.seen).toEqual([]);
  });

  it("trusts a trusted origin, but not where it redirects to", async () => {
    const target = await serve();
    const first = await redirecting(302, target.url);
    allow();
    expect(await (await guardedFetch(`${first.url}/x`, {}, { trusted: true })).text()).toBe(
      "there",
    );
    await expect(guardedFetch(first.url, {}, { trusted: true })).rejects.toMatchObject({
      code: "address_blocked",
    });
  });

  it("speaks only http and https", async () => {
    const other = `ftp://127.0.0.1:${(await serve()).port}`;
    for (const url of [other, "no address", (await redirecting(302, other)).url]) {
      await expect(guardedFetch(url)).rejects.toMatchObject({ code: "invalid_url" });
    }
  });
});

describe("a redirect", () => {
  it.each([
    [301, "POST", "GET"],
    [302, "PUT", "PUT"],
    [303, "PUT", "GET"],
    [307, "POST", "POST"],
    [308, "POST", "POST"],
  ])("with status %i turns %s into %s", async (status, method, expected) => {
    const { url, seen } = await redirecting(status, "/next");
    await guardedFetch(url, { method, body: "data", headers: { "X-Key": "k" } });
    const body = expected === "GET" ? "" : "data";
    expect(seen[1]).toMatchObject({ method: expected, body, headers: { "x-key": "k" } });
  });

  it("to another origin carries none of the caller's credentials", async () => {
    const target = await serve();
    const headers = { Authorization: "a", Cookie: "c", "X-Key": "k", Accept: "text/csv" };
    await guardedFetch((await redirecting(307, target.url)).url, { headers });
    const names = Object.keys(target.seen[0].headers).sort();
    expect(names).toEqual(["accept", "connection", "host", "user-agent"]);
    expect(target.seen[0].headers.accept).toBe("text/csv");
  });

  it("is followed five times at most", async () => {
    const { url, seen } = await redirecting(302, "/");
    await expect(guardedFetch(url)).rejects.toMatchObject({ code: "too_many_redirects" });
    expect(seen).toHaveLength(6);
  });
});

describe("a call", () => {
  it("reuses its connection", async () => {
    const { url, seen } = await serve();
    for (let count = 0; count < 6; count += 1) await (await guardedFetch(url)).text();
    expect(new Set(seen.map(({ socket }) => socket)).size).toBeLessThanOrEqual(2);
  });

  it("sends a URL's user and password as basic authentication", async () => {
    const { port, seen } = await serve();
    await guardedFetch(`http://ann:p%40ss@127.0.0.1:${port}`);
    expect(seen[0].headers.authorization).toBe(`Basic ${btoa("ann:p@ss")}`);
  });

  it("refuses a header that holds a line break", async () => {
    const call = guardedFetch((await serve()).url, { headers: { note: "a\r\nb: c" } });
    await expect(call).rejects.toMatchObject({ code: "invalid_request" });
  });

  it("names the cause of a failed connection", async () => {
    const { url, port } = await serve((request) => request.socket.destroy());
    await expect(guardedFetch(url)).rejects.toMatchObject({
      code: "connection_failed",
      message: expect.stringContaining("closed the connection"),
    });
    await expect(guardedFetch(`https://127.0.0.1:${port}`)).rejects.toThrow(/TLS/);
  });

  it.each([
    ["ECONNREFUSED", /refused/],
    ["ENOTFOUND", /DNS/],
    ["CERT_HAS_EXPIRED", /TLS/],
  ])("explains %s without quoting the query", (code, wording) => {
    const cause = new AggregateError([Object.assign(new Error("failed"), { code })]);
    const { message } = networkError(cause, new URL("https://service.test/?key=hidden"));
    expect(message).toMatch(wording);
    expect(message).not.toContain("hidden");
  });

  it("throws the signal's reason, before the headers or in the body", async () => {
    const reason = new Error("stopped");
    const early = new AbortController();
    const silent = await serve(() => early.abort(reason));
    await expect(guardedFetch(silent.url, { signal: early.signal })).rejects.toBe(reason);

    const late = new AbortController();
    const slow = await serve((_request, response) => response.write("a"));
    const body = readBody(await guardedFetch(slow.url, { signal: late.signal }), 100);
    late.abort(reason);
    await expect(body).rejects.toBe(reason);
  });
});

describe("readBody", () => {
  const read = async (handle, limit) =>
    readBody(await guardedFetch((await serve(handle)).url), limit);
  const tooLarge = { code: "response_too_large" };
  const zipped = (size) => (_request, response) =>
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(size)));

  it("reads a body of exactly the limit, and none at all", async () => {
    expect(String(await read((_request, response) => response.end("abc"), 3))).toBe("abc");
    expect(await read((_request, response) => response.writeHead(204).end(), 3)).toHaveLength(0);
  });

  it("gives up on a body that has not ended, by its size so far or as declared", async () => {
    await expect(read((_request, response) => response.write("abcd"), 3)).rejects.toMatchObject(
      tooLarge,
    );
    const declaring = (_request, response) =>
      response.writeHead(200, { "content-length": 9 }).write("a");
    await expect(read(declaring, 3)).rejects.toMatchObject(tooLarge);
  });

  it("decompresses, and counts the result", async () => {
    expect(await read(zipped(5000), 5000)).toHaveLength(5000);
    await expect(read(zipped(5001), 5000)).rejects.toMatchObject(tooLarge);
  });

  it("fails by name when the body breaks off", async () => {
    const dying = (request, response) => response.write("a", () => request.socket.destroy());
    await expect(read(dying, 9)).rejects.toMatchObject({ code: "connection_failed" });
  });
});
