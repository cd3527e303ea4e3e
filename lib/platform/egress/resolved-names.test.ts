// The resolver is a stand-in that knows one address: that of the test's own server.
import dns from "node:dns/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { setSettings, settings } from "@/lib/platform/settings/settings";
import { http, line } from "@/test/documents";
import { memoryDoor } from "@/test/memory";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";
import { guardedFetch } from "./guarded-fetch";

const api = useRuntime();

async function namedService(handle?) {
  const service = await startService(handle);
  const lookup = vi.spyOn(dns, "lookup").mockResolvedValue([{ address: "127.0.0.1", family: 4 }]);
  onTestFinished(() => lookup.mockRestore());
  return { ...service, lookup, at: (name) => service.url.replace("127.0.0.1", name) };
}

function allowOnly(...allowHosts) {
  const before = settings();
  setSettings({ ...before, allowHosts });
  onTestFinished(() => setSettings(before));
}

describe("a name that resolves to a private address", () => {
  it("is connected to at the very answer that was judged, with no second look-up", async () => {
    const service = await namedService();
    allowOnly("allowed.test");
    expect((await guardedFetch(service.at("allowed.test"))).status).toBe(200);
    expect(service.lookup.mock.calls).toEqual([["allowed.test", { all: true }]]);
  });

  it("is refused at the end of a chain of redirects, though its server is allowed by another name", async () => {
    const service = await namedService(({ url }) => ({
      status: 307,
      headers: { location: url === "/" ? "/second" : `${service.at("inner.test")}/third` },
    }));
    allowOnly("outer.test");
    await expect(guardedFetch(service.at("outer.test"))).rejects.toMatchObject({
      code: "address_blocked",
      message: expect.stringContaining("add inner.test to SWITCHBOARD_ALLOW_HOSTS"),
    });
    expect(service.paths()).toEqual(["/", "/second"]);
  });

  it("is refused to an HTTP node, an MCP server and a token request", async () => {
    const service = await namedService();
    const url = service.at("inner.test");
    const project = await api.project();
    await api.ok("POST", `/projects/${project.id}/credentials`, {
      name: "Client",
      type: "oauth_client_credentials",
      origins: [service.url],
      token_url: url,
      client_id: "client",
      client_secret: "a-long-secret",
    });
    allowOnly(new URL(service.url).host.replace("127.0.0.1", "outer.test"));
    const refusals = [
      await project.run(line("Plain", [http("call", url)])),
      await project.run(line("Signed", [http("call", service.url, { credential: "Client" })])),
      (await api.call("POST", `/projects/${project.id}/mcp-tools`, { url })).body,
    ];
    for (const { error } of refusals) expect(error.message).toContain("inner.test resolves to");
    expect(service.requests).toEqual([]);
  });

  it("is refused to a context provider, while an instance admin's model answers", async () => {
    const service = await namedService();
    const { ask } = await memoryDoor(api, { context_provider: { url: service.at("inner.test") } });
    allowOnly();
    const { status, warnings } = await ask();
    expect(status).toBe("succeeded");
    expect(warnings[0].message).toContain("inner.test resolves to");
    expect(service.requests).toEqual([]);
  });
});
