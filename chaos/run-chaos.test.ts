// @module-tag long
import { afterAll, expect, it } from "vitest";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { usedDataDir } from "@/test/data-directory";
import { QUICK_INTERVALS } from "@/test/intervals";
import { cleanUp } from "@/test/process";
import { runChaos } from "./run-chaos";
import { judge } from "./verdict";

afterAll(cleanUp);

it("keeps every promise for mixed runs through kills, a restart of PostgreSQL and a failing model", async () => {
  setLog(createLog("silent"));
  const sizes = { runs: 24, kills: 3, freezes: 0, restarts: 1 };
  const quick = { intervals: `${QUICK_INTERVALS},heartbeat=500,reconnect=1500`, pace: 0.3 };
  const { evidence } = await runChaos({ ...sizes, quick, seed: 2, dataDir: usedDataDir() });
  expect(Object.values(judge(evidence).violations).flat()).toEqual([]);
  expect(Object.keys(evidence.accepted)).toHaveLength(sizes.runs);
}, 300_000);
