import type { TextPiece } from "@/lib/core/event-views";
import { cutText } from "@/lib/core/json";
import { settings } from "@/lib/platform/settings/settings";
import type { Bus } from "../bus";
import type { Following } from "../handle";
import type { Endings } from "../waits/endings";
import { Follower } from "./follower";
import { StepTexts } from "./step-texts";

/** So that a piece fits a notification, though a character takes up to 6 bytes as JSON. */
const PIECE_LENGTH = 1200;

/** Without a piece of text, it says that records have been stored. */
interface Update {
  run: string;
  piece?: TextPiece;
}

interface Subscription {
  run: string;
  needsText: boolean;
}

/**
 * Passes text, and word of new records, from the runs of this process to their followers in any.
 * A run that nobody follows costs no query here.
 */
export class Live {
  /** Of the steps that are running here, by run, for whoever joins in mid-answer. */
  private readonly texts = new Map<string, StepTexts>();
  private readonly followers = new Map<string, Set<Follower>>();
  /** When another process last subscribed to each run. Kept even if it is not run here, for a takeover. */
  private readonly subscribed = new Map<string, number>();
  private readonly send: (update: Update) => void;
  private readonly subscribe: (subscription: Subscription) => void;

  constructor(
    bus: Bus,
    private readonly endings: Endings,
  ) {
    this.send = bus.topic("update", (update: Update) => this.deliver(update));
    this.subscribe = bus.topic("subscribe", (asked: Subscription) => this.addSubscription(asked));
  }

  addText(run: string, piece: TextPiece): void {
    const texts = this.texts.get(run) ?? new StepTexts();
    this.texts.set(run, texts);
    texts.add(piece);
    this.deliver({ run, piece });
    if (this.subscribed.has(run)) this.sendText(run, piece);
  }

  /** Gives what the step had said. */
  forget(run: string, stepId: string): string {
    const texts = this.texts.get(run);
    const [said] = texts?.take(stepId) ?? [];
    if (texts?.pieces.length === 0) this.texts.delete(run);
    return said?.text ?? "";
  }

  noteRecords(run: string): void {
    this.deliver({ run });
    if (this.subscribed.has(run)) this.send({ run });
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
    for (const piece of this.texts.get(run)?.pieces ?? []) follower.addText(piece);
    this.subscribe({ run, needsText: true });
    return follower;
  }

  /** Renews this process's subscriptions, drops those that missed three beats, and makes up for lost updates. */
  beat(): void {
    const lapsed = Date.now() - 3.25 * settings().intervals.heartbeat;
    for (const [run, at] of this.subscribed) if (at < lapsed) this.subscribed.delete(run);
    for (const [run, followers] of this.followers) {
      this.subscribe({ run, needsText: [...followers].some((follower) => follower.hasGap) });
      for (const follower of followers) {
        follower.hasGap = false;
        follower.noteRecords();
      }
    }
  }

  close(): void {
    for (const followers of this.followers.values())
      for (const follower of followers) follower.close();
  }

  private addSubscription({ run, needsText }: Subscription): void {
    const isNew = !this.subscribed.has(run);
    this.subscribed.set(run, Date.now());
    // Records may have been stored between the follower's first read and now.
    if (isNew) this.send({ run });
    if (isNew || needsText)
      for (const piece of this.texts.get(run)?.pieces ?? []) this.sendText(run, piece);
  }

  private sendText(run: string, { step_id, offset, text }: TextPiece): void {
    let done = 0;
    do {
      const part = cutText(text.slice(done, done + PIECE_LENGTH + 1), PIECE_LENGTH);
      this.send({ run, piece: { step_id, offset: offset + done, text: part } });
      done += part.length;
    } while (done < text.length);
  }

  private deliver({ run, piece }: Update): void {
    for (const follower of this.followers.get(run) ?? []) {
      if (piece) follower.addText(piece);
      else follower.noteRecords();
    }
  }
}
