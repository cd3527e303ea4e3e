import { describe, expect, it } from "vitest";
import { http, line } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();

async function call(config, handle) {
  const service = await startService(handle);
  const run = await (await api.project()).run(line("Call", [http("call", service.url, config)]));
  return { run, service };
}

describe("Retry-After", () => {
  const busy = (status, wait, times) => () =>
    times-- > 0 ? { status, headers: { "retry-after": wait } } : undefined;

  it("has a request sent again under its key", async () => {
    const { run, service } = await call({ method: "POST" }, busy(429, "0", 2));
    expect([run.status, service.requests.length]).toEqual(["succeeded", 3]);
    expect(new Set(service.requests.map((it) => it.headers["idempotency-key"])).size).toBe(1);
  });

  it.each([
    [{}, 429, "0", 4, "answered 429"],
    [{}, 429, "3600", 1, "asked to wait 3600 s"],
    [{ method: "POST" }, 503, "0", 1, "answered 503"],
  ])(
    "gives up on %j with a %i that asks for %s s",
    async (config, status, wait, requests, message) => {
      const { run, service } = await call(config, busy(status, wait, 9));
      expect([run.error.message, service.requests.length]).toEqual([
        expect.stringContaining(message),
        requests,
      ]);
    },
  );

  it("lengthens the wait of a node's own retry", async () => {
    const { run } = await call({ retry: { attempts: 2, backoff_seconds: 0 } }, busy(503, "0.2", 1));
    expect(run.status).toBe("succeeded");
    expect((await api.spans(run, "call", "try"))[0].data.wait_seconds).toBe(0.2);
  });
});

describe("pages that are counted", () => {
  const ALL = [1, 2, 3, 4, 5];
  const list =
    (first) =>
    ({ url }) => {
      const { page, skip } = Object.fromEntries(new URLSearchParams(url.slice(2)));
      const from = skip ? Number(skip) : (page - first) * 2;
      return { body: { data: ALL.slice(from, from + 2), count: 5 } };
    };

  it.each([
    [{ paginate: { page_param: "page" } }, 1, "page=1 page=2 page=3 page=4"],
    [{ paginate: { type: "page", total: "count" }, query: { page: 0 } }, 0, "page=0 page=1 page=2"],
    [{ paginate: { type: "offset", param: "skip" } }, 0, "skip=0 skip=2 skip=4 skip=5"],
  ])("are read with %j", async ({ paginate, query }, first, asked) => {
    const { run, service } = await call(
      { query, paginate: { items: "data", ...paginate } },
      list(first),
    );
    expect([run.output.items, service.paths().join(" ").replaceAll("/?", "")]).toEqual([
      ALL,
      asked,
    ]);
  });

  it("fail where the service ignores the parameter", async () => {
    const { run, service } = await call({ paginate: { page_param: "p" } }, () => ({ body: [1] }));
    expect([run.error.code, service.requests.length]).toEqual(["page_repeated", 2]);
  });
});
