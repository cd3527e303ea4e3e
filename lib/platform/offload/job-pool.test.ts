import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { MEGABYTE } from "@/lib/core/limits";
import { JobPool } from "./job-pool";

const ENTRY = path.resolve("test/unruly-jobs.ts");
const BOUNDS = { timeoutMs: 50_000, memoryBytes: 400 * MEGABYTE };
const pool = new JobPool(ENTRY, 1);
const run = (name, input?, bounds = {}) => pool.run(name, input, { ...BOUNDS, ...bounds });

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe("a pool of jobs", () => {
  it("takes turns in one warm process, which knows none of the server's variables", async () => {
    const [first, second] = await Promise.all([run("facts"), run("facts")]);
    expect(second.pid).toBe(first.pid);
    expect(first.pid).not.toBe(process.pid);
    expect(first.variables).not.toContain("PATH");
  });

  it("copies bytes and big numbers, and hands back a StepError as one", async () => {
    const value = { bytes: new Uint8Array([0, 255]), big: 2n ** 70n };
    expect(await run("echo", value)).toEqual(value);
    await expect(run("refuse")).rejects.toMatchObject({ code: "no", message: "No." });
  });

  it("stops a job that fills buffers and never yields", async () => {
    await expect(run("hoard")).rejects.toMatchObject({ code: "job_memory" });
  });

  it("ends the process of a job that is out of time", async () => {
    const { pid } = await run("facts");
    await expect(run("spin", null, { timeoutMs: 20 })).rejects.toMatchObject({
      code: "job_timeout",
    });
    await expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
  });

  it("gives up a waiting job and a running one when aborted, and goes on after a crash", async () => {
    const [running, waiting] = [new AbortController(), new AbortController()];
    const spinning = run("spin", null, { signal: running.signal });
    const queued = run("echo", 1, { signal: waiting.signal });
    waiting.abort("waiting");
    await expect(queued).rejects.toBe("waiting");
    running.abort("running");
    await expect(spinning).rejects.toBe("running");
    await expect(run("exit")).rejects.toMatchObject({ code: "job_crashed" });
    expect(await run("echo", 2)).toBe(2);
  });

  it.each([
    ["lets its parent end while it is idle", ""],
    [
      "ends with a parent that is killed while it is busy",
      'run("spin"); setTimeout(() => process.kill(process.pid, "SIGKILL"), 50);',
    ],
  ])("%s", async (_, ending) => {
    const script = `
      import { JobPool } from "./lib/platform/offload/job-pool.ts";
      const pool = new JobPool(${JSON.stringify(ENTRY)}, 1);
      const run = (name) => pool.run(name, null, ${JSON.stringify(BOUNDS)});
      process.stdout.write(String((await run("facts")).pid));
      ${ending}`;
    const parent = spawn(process.execPath, [
      "--import",
      "tsx",
      "--input-type=module",
      "-e",
      script,
    ]);
    const [[pid]] = await Promise.all([once(parent.stdout, "data"), once(parent, "exit")]);
    await expect.poll(() => isRunning(Number(pid)), { timeout: 20_000 }).toBe(false);
  });
});
