import { setTimeout as sleep } from "node:timers/promises";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { startRelay } from "@/test/database-relay";
import { Dice } from "./dice";
import { Driver } from "./driver";
import type { Evidence } from "./evidence";
import { Faults, schedule, type FaultCounts } from "./faults";
import { Fleet } from "./fleet";
import { Ledger } from "./ledger";
import { Outages } from "./outages";
import { Outside } from "./outside";
import { planRun } from "./workload";

/** Time enough for a takeover and some progress, without which a run is given up in the end. */
const ROUND_MS = 4000;
/** How long what is unfinished may stay the same before it counts as left over. */
const STANDSTILL_MS = 45_000;

export interface ChaosOptions extends FaultCounts {
  seed: number;
  runs: number;
  /** An empty folder for the database. */
  dataDir: string;
  /** For a short form: the processes' SWITCHBOARD_INTERVALS, and a factor to match for the script's pauses. */
  quick?: { intervals: string; pace: number };
  onProgress?: (line: string) => void;
}

/** `logs` has what each process printed, by its name and id. */
export async function runChaos(
  options: ChaosOptions,
): Promise<{ evidence: Evidence; logs: Record<string, string> }> {
  const { seed, runs, dataDir, restarts, onProgress, quick } = options;
  const { silences = 0, fullDisks = 0, neighbours = 0 } = options;
  const pace = quick?.pace ?? 1;
  const dice = new Dice(seed);
  const postgres = await openLocalPostgres(dataDir);
  const ledger = new Ledger(postgres.url);
  const relay = await startRelay(postgres.url);
  const fleet = new Fleet(relay.url, ledger, quick?.intervals);
  const outside = new Outside(dice, pace);
  const driver = new Driver(fleet, dice);
  const outages = new Outages(fleet, ledger, relay, driver);
  const faults = new Faults({ dice, fleet, ledger, outside, outages, dataDir, pace });
  try {
    await fleet.add("server");
    await ledger.begin();
    await Promise.all([
      fleet.add("server"),
      fleet.add("worker"),
      driver.setUp(await outside.open()),
    ]);
    void driver.answerTasks();

    const expectations = Array.from({ length: runs }, (_, index) => planRun(index, dice));
    const starts: Promise<void>[] = [];
    const rounds = schedule(options);
    for (const [round, fault] of rounds.entries()) {
      const share = expectations.slice(
        starts.length,
        Math.ceil((runs * (round + 1)) / rounds.length),
      );
      const roundIsOver = sleep(pace * ROUND_MS);
      await faults.deal(fault, round, () => starts.push(...share.map((run) => driver.start(run))));
      await roundIsOver;
      onProgress?.(`${round + 1} of ${rounds.length}: ${fault}, with ${starts.length} runs sent`);
    }
    await Promise.all([...starts, faults.end()]);
    await untilQuiet(ledger, pace * 1000);

    const evidence = {
      ...(await ledger.records()),
      expectations: [...expectations, ...outages.neighbours],
      accepted: driver.accepted,
      arrivals: outside.arrivals,
      deaths: fleet.deaths,
      restarts,
      outages: { silences, fullDisks, neighbours },
      surprises: [...fleet.surprises, ...driver.surprises, ...outages.surprises],
      endedAt: Date.now(),
    };
    const logs = fleet.members.map((it) => [`${it.name} ${it.processId}`, it.command.output()]);
    return { evidence, logs: Object.fromEntries(logs) };
  } finally {
    driver.close();
    await faults.end().catch(() => {});
    await fleet.close();
    await Promise.all([outside.close(), ledger.close(), relay.close()]);
    await postgres.close();
  }
}

/** Until nothing is unfinished, also on a second look that gives a woken process time to do harm. */
async function untilQuiet(ledger: Ledger, lookMs: number): Promise<void> {
  let last: string | undefined;
  for (let changedAt = Date.now(); Date.now() - changedAt < STANDSTILL_MS; await sleep(lookMs)) {
    const unfinished = (await ledger.unfinished()).sort().join();
    if (unfinished === "" && last === "") return;
    if (unfinished !== last) changedAt = Date.now();
    last = unfinished;
  }
}
