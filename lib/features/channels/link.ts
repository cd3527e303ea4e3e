// Every process connects, and the service gives each message to one of them. Any of them may then answer it.
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS } from "@/lib/core/deadline";
import { messageOf } from "@/lib/core/errors";
import { engine, LONGEST_WAIT_MS } from "@/lib/engine/handle";
import { prisma } from "@/lib/platform/db/client";
import type { Channel as ChannelRow } from "@/lib/platform/db/generated/client";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { advance } from "./advance";
import { ChannelError, type Channel, type Inbox } from "./channel";
import { claimMessages, type Claim } from "./claim";
import { press } from "./press";
import { receive } from "./receive";
import { slackChannel } from "./slack/slack-channel";

const MESSAGES_AT_ONCE = 8;

/** One process's work for one channel. */
export class Link {
  private readonly stopping = new AbortController();
  private readonly channel: Channel;
  private connectedAt: number | null = null;
  private reportedAt = 0;
  private working = 0;
  private looking = Promise.resolve();
  private willLook = false;
  private lastFault = "";

  constructor(private readonly row: ChannelRow) {
    this.channel = slackChannel(row);
    void this.stayConnected();
  }

  stop(): void {
    this.stopping.abort();
  }

  sweep(): void {
    const isDue = Date.now() - this.reportedAt > settings().intervals.death / 2;
    if (this.connectedAt && isDue) void this.report({ seenAt: new Date() });
    this.look();
  }

  private async stayConnected(): Promise<void> {
    const { signal } = this.stopping;
    for (let failures = 0; !signal.aborted;) {
      await this.channel.listen(this.inbox, signal).catch((error: unknown) => this.fail(error));
      const { sweep } = settings().intervals;
      // The service replaces a sound connection every few hours.
      const wasSound = this.connectedAt !== null && Date.now() - this.connectedAt > sweep;
      if (failures > 0 && this.connectedAt === null) await this.report({ seenAt: null });
      this.connectedAt = null;
      failures = wasSound ? 0 : failures + 1;
      const pauseMs = Math.min((sweep / 2) * (2 ** failures - 1), MINUTE_MS);
      await sleep(pauseMs, null, { signal }).catch(() => {});
    }
  }

  private readonly inbox: Inbox = {
    onConnected: () => {
      this.connectedAt = Date.now();
      void this.report({ seenAt: new Date(), problem: null });
    },
    onMessage: (message) => receive(this.row, message).then(this.look),
    onPress: (pressed) => press(this.row.projectId, pressed).finally(this.look),
    onFault: (error) => void this.fail(error),
  };

  /** Takes up the messages that have something to do. Calls that come during one look share the next. */
  private readonly look = (): void => {
    if (this.willLook) return;
    this.willLook = true;
    this.looking = this.looking
      .then(async () => {
        this.willLook = false;
        const room = MESSAGES_AT_ONCE - this.working;
        if (room === 0 || this.stopping.signal.aborted) return;
        for (const claim of await claimMessages(this.row.id, room)) void this.work(claim);
      })
      .catch((error: unknown) => this.fail(error));
  };

  private async work(claim: Claim): Promise<void> {
    this.working += 1;
    try {
      const startedId = await claim.hold(() => advance(this.channel, claim));
      if (this.connectedAt && (this.lastFault || claim.message.failures > 0)) await this.recover();
      // The sweep would find its end too, a little later.
      if (startedId)
        engine()
          .waitWhileRunning(startedId, LONGEST_WAIT_MS, this.stopping.signal)
          .then(this.look, () => {});
    } catch (error) {
      await this.fail(error);
    } finally {
      this.working -= 1;
      this.look();
    }
  }

  private async fail(error: unknown): Promise<void> {
    if (this.stopping.signal.aborted) return;
    const fault = messageOf(error);
    if (fault !== this.lastFault)
      log().warn({ project_id: this.row.projectId }, `Could not serve ${this.row.name}: ${fault}`);
    this.lastFault = fault;
    if (error instanceof ChannelError) await this.report({ problem: fault });
  }

  private recover(): Promise<void> {
    this.lastFault = "";
    return this.report({ problem: null });
  }

  private async report(data: Partial<Pick<ChannelRow, "seenAt" | "problem">>): Promise<void> {
    if (data.seenAt) this.reportedAt = Date.now();
    const where = { id: this.row.id, secrets: this.row.secrets };
    // The state is only shown, and a database that is away is told of elsewhere.
    await prisma()
      .channel.updateMany({ where, data })
      .catch(() => {});
  }
}
