import type { TextPiece } from "@/lib/core/event-views";
import type { Following } from "../handle";
import type { Endings } from "../records/endings";
import { Follower } from "./follower";
import { Relay, type Notice } from "./relay";
import { Said } from "./said";

/** How long another process counts as following a run after it last said so: three sweeps. */
const LEASE_MS = 6500;

/**
 * Passes text, and word of new records, from the runs of this process to their followers in any.
 * A run that nobody follows costs no query here.
 */
export class Live {
  /** Of the steps that are running here, by run, for whoever joins in mid-answer. */
  private readonly said = new Map<string, Said>();
  private readonly followers = new Map<string, Set<Follower>>();
  /** When each run that is followed elsewhere stops being so. Kept even if it is not run here, for a takeover. */
  private readonly leases = new Map<string, number>();
  private readonly relay: Relay;

  constructor(
    executorId: string,
    private readonly endings: Endings,
  ) {
    this.relay = new Relay(executorId);
  }

  say(run: string, piece: TextPiece): void {
    const said = this.said.get(run) ?? new Said();
    this.said.set(run, said);
    said.add(piece);
    this.tell({ run, kind: "text", piece });
  }

  forget(run: string, stepId: string): void {
    const said = this.said.get(run);
    said?.take(stepId);
    if (said?.pieces.length === 0) this.said.delete(run);
  }

  noteRecords(run: string): void {
    this.tell({ run, kind: "records" });
  }

  follow(run: string): Following {
    const followers = this.followers.get(run) ?? new Set();
    const leave = (): void => {
      stopWatching();
      followers.delete(follower);
      if (followers.size === 0 && this.followers.get(run) === followers) this.followers.delete(run);
    };
    const follower = new Follower(leave);
    // Leaving at the end frees even a follower whose client has stopped reading.
    const stopWatching = this.endings.watch(run, () => {
      follower.noteRecords();
      leave();
    });
    this.followers.set(run, followers.add(follower));
    for (const piece of this.said.get(run)?.pieces ?? []) follower.hear(piece);
    this.relay.send({ run, kind: "follow", needsText: true });
    return follower;
  }

  /** Takes a notification. */
  receive(payload: string): void {
    const notice = this.relay.read(payload);
    if (!notice) return;
    if (notice.kind !== "follow") return this.deliver(notice);
    const { run, needsText } = notice;
    const isNew = !this.leases.has(run);
    this.leases.set(run, Date.now() + LEASE_MS);
    // Records may have been stored between the follower's first read and now.
    if (isNew) this.relay.send({ run, kind: "records" });
    if (!isNew && !needsText) return;
    for (const piece of this.said.get(run)?.pieces ?? [])
      this.relay.send({ run, kind: "text", piece });
  }

  /** Renews the leases of this process, drops those that lapsed, and makes up for lost notifications. */
  sweep(): void {
    for (const [run, end] of this.leases) if (end < Date.now()) this.leases.delete(run);
    for (const [run, followers] of this.followers) {
      for (const follower of followers) {
        this.relay.send({ run, kind: "follow", needsText: follower.hasGap });
        follower.hasGap = false;
        follower.noteRecords();
      }
    }
  }

  close(): void {
    this.relay.close();
    for (const followers of this.followers.values())
      for (const follower of followers) follower.close();
  }

  private tell(notice: Notice): void {
    this.deliver(notice);
    if (this.leases.has(notice.run)) this.relay.send(notice);
  }

  private deliver(notice: Notice): void {
    for (const follower of this.followers.get(notice.run) ?? []) {
      if (notice.kind === "text") follower.hear(notice.piece);
      else follower.noteRecords();
    }
  }
}
