import { spawnCommand, startServer, type Command } from "@/test/process";
import type { Death } from "./evidence";
import type { Ledger } from "./ledger";
import { until } from "./until";

export type Role = "server" | "worker";

export interface Member {
  name: string;
  role: Role;
  processId: string;
  command: Command;
  /** A worker has none. */
  url?: string;
  state: "live" | "frozen" | "dead";
}

/** The product's processes, past and present. Signals go to no others. */
export class Fleet {
  readonly members: Member[] = [];
  readonly deaths: Death[] = [];
  readonly surprises: string[] = [];
  private boots = 0;

  constructor(
    private readonly databaseUrl: string,
    private readonly ledger: Ledger,
    private readonly intervals?: string,
  ) {}

  get live(): Member[] {
    return this.members.filter(({ state }) => state === "live");
  }

  async add(role: Role): Promise<void> {
    const name = `${role}-${++this.boots}`;
    const variables = {
      DATABASE_URL: `${this.databaseUrl}&application_name=${name}`,
      SWITCHBOARD_INTERVALS: this.intervals,
      // Less than the replies of a heavy neighbour come to.
      NODE_OPTIONS: "--max-old-space-size=512",
    };
    const server = role === "server" ? await startServer(variables) : undefined;
    const command = server ?? (await spawnCommand(["worker"], variables));
    let hasEnded = false;
    void command.exited.then(() => (hasEnded = true));
    const processId = await until(`${name} to start`, () => {
      if (hasEnded) throw new Error(`${name} did not start:\n${command.output()}`);
      return server || /ready/.test(command.output()) ? this.ledger.processOf(name) : undefined;
    });
    const member: Member = { name, role, processId, command, url: server?.url, state: "live" };
    this.members.push(member);
    void command.exited.then(({ stderr }) => {
      if (member.state !== "dead")
        this.surprises.push(`${name} ended by itself: ${stderr.slice(-1000)}`);
      member.state = "dead";
    });
  }

  async kill(member: Member, forGood: boolean): Promise<void> {
    member.state = "dead";
    this.deaths.push({ processId: member.processId, at: Date.now(), forGood });
    await member.command.kill("SIGKILL");
  }

  /** `meanwhile` decides for how long, and gives the steps in which the process had begun a call. */
  async freeze(member: Member, meanwhile: () => Promise<string[]>): Promise<void> {
    member.state = "frozen";
    const at = Date.now();
    const wake = (): void => void member.command.kill("SIGCONT");
    // A stopped process would not notice that this script has gone.
    process.once("exit", wake);
    void member.command.kill("SIGSTOP");
    const inFlight = await meanwhile();
    const freeze = { wokenAt: Date.now(), inFlight };
    this.deaths.push({ processId: member.processId, at, freeze });
    process.off("exit", wake);
    wake();
    if (member.state === "frozen") member.state = "live";
  }

  async close(): Promise<void> {
    for (const member of this.members) member.state = "dead";
    await Promise.all(this.members.map(({ command }) => command.kill("SIGKILL")));
  }
}
