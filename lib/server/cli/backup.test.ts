// @module-tag long
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, it } from "vitest";
import { Api, stepOf } from "@/test/api-client";
import { usedDataDir } from "@/test/data-directory";
import { http, line } from "@/test/documents";
import { cleanUp, runCommand, startServer, temporaryFolder } from "@/test/process";
import { closeServices, gate, NEVER, startService } from "@/test/web-service";

afterAll(() => Promise.all([cleanUp(), closeServices()]));

it("moves a running instance to a new data directory, where a run in flight is held until it is resumed", async () => {
  const arrived = gate();
  const service = await startService(() => {
    if (service.requests.length !== 2) return;
    arrived.open();
    return NEVER;
  });
  let server = await startServer({ SWITCHBOARD_DATA_DIR: usedDataDir() });
  const api = new Api((url, init) => fetch(server.url + url, init));
  const project = await api.project();
  const credential = { name: "shop", type: "bearer", token: "shop-token", origins: [service.url] };
  await api.ok("POST", `/projects/${project.id}/credentials`, credential);
  const calls = ["first", "second"].map((id) =>
    http(id, `${service.url}/${id}`, { credential: "shop" }),
  );
  const run = await api.start(await project.publish(line("Two calls", calls)));
  await arrived.opened;

  const file = path.join(temporaryFolder(), "backup.zip");
  const backup = await runCommand(["backup", file], { SWITCHBOARD_DATA_DIR: server.dataDir });
  expect(backup).toMatchObject({ code: 0, stdout: expect.stringContaining("holds the secret") });
  const secret = readFileSync(path.join(server.dataDir, "secret"), "utf8");
  await server.kill("SIGKILL");

  const elsewhere = { SWITCHBOARD_DATA_DIR: path.join(temporaryFolder(), "new") };
  const restored = await runCommand(["restore", file], elsewhere);
  expect(restored).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Restored \d+ rows/) });
  const secretFile = path.join(elsewhere.SWITCHBOARD_DATA_DIR, "secret");
  expect(readFileSync(secretFile, "utf8")).toBe(secret);
  expect(statSync(secretFile).mode & 0o777).toBe(0o600);

  server = await startServer(elsewhere);
  expect(restored.stdout).toContain("switchboard resume");
  // By the time that a new run has ended, the first takeover has been.
  const fresh = await project.run(line("Fresh", [http("call", `${service.url}/fresh`)]));
  expect([fresh.status, (await api.execution(run)).status]).toEqual(["succeeded", "running"]);
  expect(service.paths()).toEqual(["/first", "/second", "/fresh"]);

  expect(await runCommand(["resume"], elsewhere)).toMatchObject({ code: 0 });
  const finished = await api.final(run);
  expect(finished.status).toBe("succeeded");
  expect(stepOf(finished, "second").attempts).toBe(2);
  expect(service.paths()).toEqual(["/first", "/second", "/fresh", "/second"]);
  expect(service.requests.at(-1)!.headers.authorization).toBe("Bearer shop-token");
});
