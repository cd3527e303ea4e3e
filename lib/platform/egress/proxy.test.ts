// Every name here is a stand-in, and the proxy leads only to the test's own servers.
import dns from "node:dns/promises";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { proxyFor, readProxies } from "@/lib/platform/settings/proxies";
import { setSettings } from "@/lib/platform/settings/settings";
import { connect as connectCommand } from "@/lib/server/cli/client";
import { testSettings } from "@/test/database";
import { closeServices, startService } from "@/test/web-service";
import { guardedFetch } from "./guarded-fetch";

afterEach(closeServices);

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** It answers forwarded requests itself, and leads every tunnel to `tunnelPort`, or refuses it. */
async function useProxy({ allowHosts = [], tunnelPort = 0, NO_PROXY = "" } = {}) {
  const heard = [];
  const passwords = new Set();
  const note = ({ method, url, headers }) => {
    heard.push(`${method} ${url}`);
    passwords.add(headers["proxy-authorization"]);
  };
  const server = createServer((request, response) => {
    note(request);
    const location = new URL(request.url).searchParams.get("to");
    response.writeHead(location ? 302 : 200, location ? { location } : {}).end('{"by":"proxy"}');
  }).on("connect", (request, socket) => {
    note(request);
    if (!tunnelPort) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(tunnelPort, "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  const address = `me:p%40ss@127.0.0.1:${await listen(server)}`;
  const proxies = readProxies({ HTTP_PROXY: address, https_proxy: address, NO_PROXY });
  setSettings(testSettings({ allowHosts, proxies }));
  const lookup = vi.spyOn(dns, "lookup").mockImplementation(async (name) => {
    if (name === "inner.test") return [{ address: "127.0.0.1", family: 4 }];
    throw Object.assign(new Error("Not found"), { code: "ENOTFOUND" });
  });
  onTestFinished(() => lookup.mockRestore());
  return { address, heard, passwords };
}

it("forwards a call to an allowed or trusted host, with the proxy's password", async () => {
  const { heard, passwords } = await useProxy({ allowHosts: ["api.test"] });
  expect(await (await guardedFetch("http://api.test/a?b=1")).json()).toEqual({ by: "proxy" });
  await guardedFetch("http://model.test/v1", { method: "POST", body: "{}" }, { trusted: true });
  expect(heard).toEqual(["GET http://api.test/a?b=1", "POST http://model.test/v1"]);
  expect([...passwords]).toEqual([`Basic ${btoa("me:p@ss")}`]);
});

it("tells the proxy nothing of a private address, even after a redirect", async () => {
  const { heard } = await useProxy({ allowHosts: ["api.test"] });
  const { host } = new URL((await startService()).url);
  const redirecting = "http://api.test/?to=http://inner.test/";
  const literals = [`http://${host}`, `https://${host}`];
  for (const url of [...literals, "https://inner.test", "http://unknown.test", redirecting])
    await expect(guardedFetch(url)).rejects.toMatchObject({ code: "address_blocked" });
  expect(heard).toEqual([`GET ${redirecting}`]);
});

it("has the proxy connect plain HTTP to the very address that was judged", async () => {
  const service = await startService();
  const tunnelPort = Number(new URL(service.url).port);
  const { heard } = await useProxy({ allowHosts: ["127.0.0.1"], tunnelPort });
  await guardedFetch(`http://inner.test:${tunnelPort}/a`);
  expect(heard).toEqual([`CONNECT 127.0.0.1:${tunnelPort}`]);
  expect(service.requests).toMatchObject([
    { url: "/a", headers: { host: `inner.test:${tunnelPort}` } },
  ]);
  expect(service.requests[0].headers).not.toHaveProperty("proxy-authorization");
});

it("asks an https server for the certificate of the URL's name, whatever the Host header", async () => {
  const names = [];
  const SNICallback = (name, done) => done(new Error(`No certificate ${names.push(name)}`));
  const { heard } = await useProxy({ tunnelPort: await listen(createTlsServer({ SNICallback })) });
  await expect(
    guardedFetch("https://unknown.test/secret", { headers: { host: "inner.test" } }),
  ).rejects.toMatchObject({ code: "connection_failed" });
  expect([heard, names]).toEqual([["CONNECT unknown.test:443"], ["unknown.test"]]);
});

it("keeps an internal https name that only the proxy can look up from it, unless it is allowed", async () => {
  const { heard } = await useProxy({ allowHosts: ["crm.corp"], NO_PROXY: ".company.test" });
  for (const host of ["wiki", "wiki.", "wiki.corp", "Wiki.Internal.", "api.team.svc"])
    await expect(guardedFetch(`https://${host}`)).rejects.toMatchObject({
      code: "address_blocked",
      message: expect.stringContaining("To allow it, add"),
    });
  await expect(guardedFetch("https://wiki.company.test")).rejects.toThrow(/DNS/);
  for (const host of ["crm.corp", "corp.test"])
    await expect(guardedFetch(`https://${host}`)).rejects.toThrow("the proxy answered 403");
  expect(heard).toEqual(["CONNECT crm.corp:443", "CONNECT corp.test:443"]);
});

it("names a proxy that refuses, and not its password", async () => {
  const { address } = await useProxy();
  await expect(guardedFetch("https://unknown.test")).rejects.toMatchObject({
    message: `The call to unknown.test through the proxy at ${address.split("@")[1]} failed: the proxy answered 403.`,
  });
});

it("calls a host in NO_PROXY directly, if the guard allows it", async () => {
  const service = await startService();
  const { heard } = await useProxy({ NO_PROXY: "127.0.0.0/8, .test" });
  for (const url of [service.url, service.url.replace("127.0.0.1", "inner.test")])
    await expect(guardedFetch(url)).rejects.toMatchObject({ code: "address_blocked" });
  await guardedFetch(service.url, {}, { trusted: true });
  expect([heard, service.paths()]).toEqual([[], ["/"]]);
});

it("carries the calls of a command with --url", async () => {
  const { address, heard } = await useProxy();
  vi.stubEnv("http_proxy", address);
  onTestFinished(() => void vi.unstubAllEnvs());
  const client = await connectCommand({ url: "http://api.test", key: "key" });
  expect(await client.call("POST", "/projects", {})).toEqual({ by: "proxy" });
  expect(heard).toEqual(["POST http://api.test/api/v1/projects"]);
});

it.each([
  ["*", "https://a.test", true],
  ["a.test", "https://x.A.test.", true],
  ["*.a.test", "https://a.test", true],
  ["a.test", "https://ba.test", false],
  ["a.test:443", "https://a.test", true],
  ["a.test:80", "https://a.test", false],
  ["::1", "https://[::1]:8", true],
  ["[::1]:8", "https://[::1]:8", true],
  ["10.0.0.0/8", "https://10.1.2.3", true],
  ["10.0.0.0/8 fd00::/8", "https://11.1.2.3", false],
])("NO_PROXY=%s and %s: direct is %s", (NO_PROXY, url, isDirect) => {
  const proxy = proxyFor(new URL(url), readProxies({ HTTPS_PROXY: "proxy.test:3128", NO_PROXY }));
  expect(proxy).toBe(isDirect ? null : "http://proxy.test:3128/");
});
