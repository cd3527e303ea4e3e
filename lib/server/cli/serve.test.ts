import { afterEach, beforeEach, expect, test } from "vitest";
import { listen, type Listener } from "./serve";

const NativeResponse = Response;
const PUBLIC_URL = "https://flows.example.com";

let listener: Listener;
beforeEach(async () => {
  listener = await listen("127.0.0.1", 0);
});
afterEach(() => listener.close());

function serve(publicUrl = PUBLIC_URL) {
  listener.serve({
    api: (request) => Response.json({ by: "api", ...Object.fromEntries(request.headers) }),
    pages: async (request, response) => {
      response.end(JSON.stringify({ by: "pages", ...request.headers }));
    },
    publicUrl,
  });
}

async function get(path: string, headers = {}) {
  return (await fetch(`http://127.0.0.1:${listener.port}${path}`, { headers })).json();
}

test.each([
  ["/api/v1/projects", "api"],
  ["/openapi.json?x=1", "api"],
  ["/apiary", "pages"],
  ["/projects/api/x", "pages"],
])("%s goes to the %s", async (path, by) => {
  serve();
  expect(await get(path)).toMatchObject({ by });
  expect(Response).toBe(NativeResponse);
});

test("a request that comes during the start waits for it", async () => {
  listener.server.once("request", () => setImmediate(serve));
  expect(await get("/")).toMatchObject({ by: "pages" });
});

test.each(["/", "/api/x"])("at %s a client cannot say who the peer is", async (path) => {
  serve();
  const seen = await get(path, { "X-Switchboard-Peer": "::1", "X-Switchboard-Proxied": "1" });
  expect(seen["x-switchboard-peer"]).toBe("127.0.0.1");
  expect(seen).not.toHaveProperty("x-switchboard-proxied");
});

test.each(["Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via"])(
  "%s marks a request as proxied",
  async (name) => {
    serve();
    for (const path of ["/", "/api/x"]) {
      const seen = await get(path, { [name]: "x", "X-Switchboard-Proxied": "0" });
      expect(seen["x-switchboard-proxied"]).toBe("1");
    }
  },
);

test("only the public origin is passed to Next as its own host", async () => {
  serve();
  expect((await get("/", { Origin: PUBLIC_URL }))["x-forwarded-host"]).toBe("flows.example.com");
  expect(await get("/", { Origin: "https://other.example" })).not.toHaveProperty(
    "x-forwarded-host",
  );
});

async function headersAt(path: string) {
  return Object.fromEntries((await fetch(`http://127.0.0.1:${listener.port}${path}`)).headers);
}

test.each(["/", "/api/x"])("%s cannot be framed or sniffed, and asks for https", async (path) => {
  serve();
  expect(await headersAt(path)).toMatchObject({
    "content-security-policy": expect.stringContaining("frame-ancestors 'none'"),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "strict-transport-security": "max-age=31536000",
  });
});

test("an http address is not pinned to https", async () => {
  serve("http://flows.example.com");
  expect(await headersAt("/")).not.toHaveProperty("strict-transport-security");
});

test("each page gets a nonce of its own, which a client cannot choose", async () => {
  serve();
  const name = "content-security-policy";
  const headers = { [name]: "script-src 'nonce-chosen'" };
  const response = await fetch(`http://127.0.0.1:${listener.port}/`, { headers });
  const policy = response.headers.get(name);
  expect(policy).toMatch(/script-src 'self' 'nonce-[\w+/]{22}=='/);
  expect((await response.json())[name]).toBe(policy);
  expect((await headersAt("/"))[name]).not.toBe(policy);
});
