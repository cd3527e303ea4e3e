import { setTimeout as sleep } from "node:timers/promises";
import { postgresPidIn, stopPostgresIn } from "@/test/leftovers";
import type { Dice } from "./dice";
import type { Fleet, Member, Role } from "./fleet";
import type { Ledger } from "./ledger";
import type { Outages } from "./outages";
import type { Outside } from "./outside";
import { until } from "./until";

/** Past the 30 s in which runs must move, so that waking cannot hide a takeover that never came. */
const FREEZE_MS = 32_000;
/** For statements that were sent just before a freeze. */
const LANDING_MS = 2000;
const LONGEST_LEAD_MS = 2000;
const ABSENCE_MS = 6000;

export interface FaultCounts {
  kills: number;
  freezes: number;
  restarts: number;
  silences?: number;
  fullDisks?: number;
  neighbours?: number;
}

export interface Stage {
  dice: Dice;
  fleet: Fleet;
  ledger: Ledger;
  outside: Outside;
  outages: Outages;
  /** Of the PostgreSQL, which its opener brings back whenever it stops. */
  dataDir: string;
  /** Multiplies the pauses around a kill. */
  pace: number;
}

const OUTAGES = {
  silence: "silence",
  "full disk": "fillDisk",
  neighbour: "heavyNeighbour",
} as const;

type Outage = keyof typeof OUTAGES;
type Fault = "aimed kill" | "kill" | "last kill" | "freeze" | "restart" | Outage;

/** The kills, with the other faults spread evenly among them. */
export function schedule(counts: FaultCounts): Fault[] {
  const { kills, freezes, restarts, silences = 0, fullDisks = 0, neighbours = 0 } = counts;
  const spread = (
    count: number,
    offset: number,
    fault: (index: number) => Fault,
  ): { place: number; fault: Fault }[] =>
    Array.from({ length: count }, (_, index) => ({
      place: (index + offset) / count,
      fault: fault(index),
    }));
  const kill = (index: number): Fault =>
    index > 0 && index === kills - 1 ? "last kill" : index % 4 === 0 ? "aimed kill" : "kill";
  return [
    ...spread(kills, 0, kill).map((it) => (it.fault === "last kill" ? { ...it, place: 1 } : it)),
    ...spread(freezes, 0.25, () => "freeze"),
    ...spread(restarts, 0.6, () => "restart"),
    ...spread(silences, 0.1, () => "silence"),
    ...spread(fullDisks, 0.45, () => "full disk"),
    ...spread(neighbours, 0.8, () => "neighbour"),
  ]
    .sort((a, b) => a.place - b.place)
    .map(({ fault }) => fault);
}

/** Deals the faults, each into a fresh share of the runs. An absence or a freeze overlaps the next ones. */
export class Faults {
  private readonly replacements: Promise<void>[] = [];
  private thawed = Promise.resolve();
  private failure: unknown;

  constructor(private readonly stage: Stage) {}

  async deal(fault: Fault, round: number, startRuns: () => void): Promise<void> {
    const { dice, fleet, outside, pace } = this.stage;
    if (fault in OUTAGES) return this.dealOutage(fault as Outage, round, startRuns);
    if (fault === "freeze") await this.thawed;
    // A process that cannot reach its database at its start says so and exits, as it should.
    if (fault === "restart") await Promise.all(this.replacements);
    // One must be left to take over, and one must take the runs.
    await until("two live processes", () => {
      if (this.failure) throw this.failure;
      return fleet.live.length >= 2;
    });
    if (fault === "aimed kill") {
      return outside.holdingReplies(async (calls) => {
        startRuns();
        await this.kill(await this.senderOf(calls), fault, round);
      });
    }
    startRuns();
    await sleep(pace * dice.roll(`lead ${round}`, LONGEST_LEAD_MS));
    if (fault === "restart") return this.restartPostgres();
    if (fault === "freeze") return this.freeze(await this.busiest());
    return this.kill(dice.pick(`victim ${round}`, fleet.live), fault, round);
  }

  /** Until every process that is to come back has. */
  async end(): Promise<void> {
    await Promise.all([...this.replacements, this.thawed]);
    if (this.failure) throw this.failure;
  }

  /** It overlaps no takeover, because no run can move while the database takes no writes. */
  private async dealOutage(outage: Outage, round: number, startRuns: () => void): Promise<void> {
    const { dice, fleet, ledger, outages, pace } = this.stage;
    await this.end();
    await until("the takeovers", async () => (await ledger.processCount()) === fleet.live.length);
    startRuns();
    await sleep(pace * dice.roll(`lead ${round}`, LONGEST_LEAD_MS / 4));
    await outages[OUTAGES[outage]]();
  }

  /** With no such call in time, any process: the verdict says if no fault hit anything. */
  private async senderOf(calls: string[]): Promise<Member> {
    const { fleet, ledger } = this.stage;
    const deadline = Date.now() + FREEZE_MS;
    return until("a call to aim at", async () => {
      const held = (await ledger.callsInFlight()).filter(({ step }) => calls.includes(step));
      const sender = fleet.live.find((it) => held.some((by) => by.processId === it.processId));
      return sender ?? (Date.now() > deadline && fleet.live[0]);
    });
  }

  private async busiest(): Promise<Member> {
    const calls = await this.stage.ledger.callsInFlight();
    const load = (member: Member): number =>
      calls.filter(({ processId }) => processId === member.processId).length;
    return this.stage.fleet.live.reduce((most, it) => (load(it) > load(most) ? it : most));
  }

  private async kill(victim: Member, fault: Fault, round: number): Promise<void> {
    const { dice, fleet, pace } = this.stage;
    const forGood = fault === "last kill" || dice.roll(`for good ${round}`, 3) === 0;
    await fleet.kill(victim, forGood);
    const hasServer = fleet.live.some(({ url }) => url);
    if (fault !== "last kill" || !hasServer)
      this.replace(victim.role, forGood ? pace * ABSENCE_MS : 0);
  }

  private replace(role: Role, afterMs: number): void {
    const added = sleep(afterMs).then(() => this.stage.fleet.add(role));
    this.replacements.push(this.inBackground(added));
  }

  private freeze(victim: Member): void {
    const { fleet, ledger } = this.stage;
    const frozen = fleet.freeze(victim, async () => {
      await sleep(LANDING_MS);
      const calls = await ledger.callsInFlight();
      await sleep(FREEZE_MS - LANDING_MS);
      return calls.filter((it) => it.processId === victim.processId).map(({ step }) => step);
    });
    this.thawed = this.inBackground(frozen);
  }

  /** An immediate shutdown, so it comes back through crash recovery. */
  private async restartPostgres(): Promise<void> {
    const { dataDir, ledger } = this.stage;
    const before = postgresPidIn(dataDir);
    stopPostgresIn(dataDir);
    await until("PostgreSQL to stop", () => postgresPidIn(dataDir) !== before);
    await ledger.callsInFlight();
  }

  private inBackground(work: Promise<void>): Promise<void> {
    return work.catch((error: unknown) => void (this.failure ??= error));
  }
}
