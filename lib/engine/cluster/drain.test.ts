import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, it, vi } from "vitest";
import { startRuntime } from "@/lib/server/runtime/runtime";
import { Api, stepOf } from "@/test/api-client";
import { createMigratedDatabase, useTestDatabase } from "@/test/database";
import { http, line } from "@/test/documents";
import { closeServices, gate, NEVER, startService } from "@/test/web-service";

const GRACE_MS = 600_000;
let runtime;
const api = new Api((path, init) => runtime.fetch(new Request(`http://localhost${path}`, init)));

useTestDatabase({}, createMigratedDatabase);
afterEach(async () => {
  vi.useRealTimers();
  await runtime.stop();
  await closeServices();
});

/** A run of two calls, once its first has arrived. */
async function startTwoCalls(firstReply) {
  runtime = await startRuntime({ takeOver: true });
  const arrived = gate();
  const service = await startService(() => {
    if (service.requests.length === 1) return (arrived.open(), firstReply);
  });
  const calls = ["a", "b"].map((id) => http(id, `${service.url}/${id}`));
  const run = await api.start(await (await api.project()).publish(line("Two", calls)));
  await arrived.opened;
  return { service, run };
}

it("late in a drain finishes the effect that has begun, and begins no other", async () => {
  const first = gate();
  const { service, run } = await startTwoCalls(first.opened);
  const drained = vi.fn();
  const draining = runtime.drain(GRACE_MS, new AbortController().signal).then(drained);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + GRACE_MS / 2 });
  // The drain's own timer is due before this one.
  await sleep(50);
  expect(drained).not.toHaveBeenCalled();

  first.open();

  await draining;
  vi.useRealTimers();
  await api.until(run, (it) => stepOf(it, "a").status === "succeeded");
  expect(service.paths()).toEqual(["/a"]);
  await runtime.stop();
  runtime = await startRuntime({ takeOver: true });
  expect((await api.final(run)).status).toBe("succeeded");
  expect(service.paths()).toEqual(["/a", "/b"]);
});

it("drops its calls when it is stopped, and can be launched again in the same process", async () => {
  const { service, run } = await startTwoCalls(NEVER);
  await runtime.stop();
  await service.requests[0].closed;

  runtime = await startRuntime({ takeOver: true });

  expect(stepOf(await api.final(run), "a")).toMatchObject({ status: "succeeded", attempts: 2 });
  expect(service.paths()).toEqual(["/a", "/a", "/b"]);
});
