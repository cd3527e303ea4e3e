// The faults that stop no process: the database falls silent or fills up, or another project is greedy.
import { setTimeout as sleep } from "node:timers/promises";
import type { Relay } from "@/test/database-relay";
import { fillDisk, FREE_DISK } from "@/test/full-disk";
import type { Driver } from "./driver";
import type { Expectation } from "./evidence";
import type { Fleet } from "./fleet";
import type { Ledger } from "./ledger";
import { until } from "./until";
import { planNeighbour } from "./workload";

/** Long enough for every process to have noticed, so that the next fault meets new connections. */
const SILENCE_MS = 12_000;
/** Past the age at which a heartbeat counts as dead. */
const FULL_DISK_MS = 22_000;

export class Outages {
  readonly neighbours: Expectation[] = [];
  readonly surprises: string[] = [];

  constructor(
    private readonly fleet: Fleet,
    private readonly ledger: Ledger,
    private readonly relay: Relay,
    private readonly driver: Driver,
  ) {}

  async silence(): Promise<void> {
    if (this.relay.silence() === 0) this.surprises.push("No connection was there to silence.");
    await sleep(SILENCE_MS);
    await this.expectHealth(200, "after its connections fell silent");
  }

  async fillDisk(): Promise<void> {
    await this.ledger.execute(fillDisk());
    await sleep(FULL_DISK_MS);
    await this.expectHealth(503, "while the disk was full");
    await this.ledger.execute(FREE_DISK);
    await until("the servers to be healthy", async () =>
      (await this.healths()).every((it) => it === 200),
    );
  }

  /** If memory is not bounded, a process ends by itself, which the fleet reports. */
  async heavyNeighbour(): Promise<void> {
    const run = planNeighbour(this.neighbours.length);
    this.neighbours.push(run);
    await this.driver.start(run);
    while (this.fleet.live.length > 0 && (await this.ledger.isGoing(run.tag))) await sleep(1000);
  }

  private async expectHealth(status: number, when: string): Promise<void> {
    for (const found of await this.healths())
      if (found !== status) this.surprises.push(`A server's health was ${found} ${when}.`);
  }

  private healths(): Promise<(number | string)[]> {
    const ask = (url: string): Promise<number | string> =>
      fetch(`${url}/api/health`, { signal: AbortSignal.timeout(SILENCE_MS) }).then(
        ({ status }) => status,
        () => "not answered",
      );
    return Promise.all(this.fleet.live.flatMap(({ url }) => (url ? [ask(url)] : [])));
  }
}
