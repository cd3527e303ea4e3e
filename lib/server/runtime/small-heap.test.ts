// A real process, whose heap is far smaller than what one project asks it to fetch.
import { afterAll, expect, it } from "vitest";
import { Api } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { end, fields, forEach, http, line, start } from "@/test/documents";
import { cleanUp, startServer } from "@/test/process";
import { closeServices, gate, startService } from "@/test/web-service";

const ITEMS = 150;
const LARGE = Buffer.from(JSON.stringify({ text: "x".repeat(9_000_000) }));
const PATIENCE = { timeout: 280_000, interval: 500 };

afterAll(async () => {
  await cleanUp();
  await closeServices();
});

it(
  "fetches 150 replies of 9 MB at once in a heap of 512 MB, and sends another project's POST once",
  { tags: ["long"], timeout: 300_000 },
  async () => {
    const { url, drop } = await createMigratedDatabase();
    const server = await startServer({
      DATABASE_URL: url,
      NODE_OPTIONS: "--max-old-space-size=512",
      SWITCHBOARD_INTERVALS: "",
    });
    const api = new Api((path, init) => fetch(server.url + path, init));
    const { opened, open } = gate();
    const bank = await startService(() => opened);
    const source = await startService(() => ({ body: LARGE }));
    const [heavy, light] = [await api.project(), await api.project()];
    const patient = { timeout_seconds: 300 };
    const payment = await api.start(
      await light.publish(line("Pay", [http("pay", bank.url, { ...patient, method: "POST" })])),
    );
    await heavy.publish(line("Item", [http("get", source.url, patient), end("{{ get.status }}")]));
    const all = forEach("item", { item_field: "message", concurrency: ITEMS, max_items: ITEMS });
    const run = await api.start(
      await heavy.publish(line("Each", [start(fields({ list: "array" })), all])),
      {
        list: Array(ITEMS).fill("hi"),
      },
    );

    await expect.poll(async () => (await api.execution(run)).status, PATIENCE).not.toBe("running");
    open();
    expect((await api.execution(run)).output.results).toEqual(Array(ITEMS).fill(200));
    expect((await api.final(payment)).status).toBe("succeeded");
    expect([source.requests.length, bank.requests.length]).toEqual([ITEMS, 1]);
    expect(server.output()).not.toContain("MaxListenersExceededWarning");
    await server.kill();
    await drop();
  },
);
