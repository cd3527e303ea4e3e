import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/core/errors";
import type { TextPiece } from "@/lib/core/event-views";
import { cutText } from "@/lib/core/json";
import { log } from "@/lib/platform/settings/log";
import { query } from "../records/store";
import { Said } from "./said";

export const LIVE_CHANNEL = "switchboard_live";

/** A NOTIFY holds up every other commit, so they are gathered. */
const GATHER_MS = 40;
/** A payload holds 8000 bytes, and a character takes up to 6 as JSON. */
const PIECE_LENGTH = 1200;

/** What one process tells the others about a run. */
export type Notice = { run: string } & (
  { kind: "follow"; needsText: boolean } | { kind: "records" } | { kind: "text"; piece: TextPiece }
);

/** Carries notices between processes, in order. Any may be lost. */
export class Relay {
  private notices = new Map<string, Notice>();
  private texts = new Map<string, Said>();
  private timer: NodeJS.Timeout | undefined;
  private count = 0;
  private closed = false;

  constructor(private readonly executorId: string) {}

  send(notice: Notice): void {
    if (notice.kind === "text") {
      const said = this.texts.get(notice.run) ?? new Said();
      this.texts.set(notice.run, said);
      said.add(notice.piece);
    } else this.notices.set(JSON.stringify(notice), notice);
    this.timer ??= setTimeout(() => void this.flush(), GATHER_MS);
  }

  /** Null for this process's own. */
  read(payload: string): Notice | null {
    const { from, notice } = JSON.parse(payload) as { from: string; notice: Notice };
    return from === this.executorId ? null : notice;
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private async flush(): Promise<void> {
    while (!this.closed && this.texts.size + this.notices.size > 0) {
      // PostgreSQL drops a payload that equals an earlier one of its transaction, hence the count.
      const payloads = this.take().map((notice) =>
        JSON.stringify({ from: this.executorId, count: this.count++, notice }),
      );
      await query("SELECT pg_notify($1, unnest($2::text[]))", [LIVE_CHANNEL, payloads]).catch(
        (error: unknown) => log().warn(`Could not reach other processes: ${messageOf(error)}`),
      );
      await sleep(GATHER_MS);
    }
    this.timer = undefined;
  }

  private take(): Notice[] {
    const texts = [...this.texts].flatMap(([run, said]) =>
      said.pieces.flatMap(split).map((piece): Notice => ({ run, kind: "text", piece })),
    );
    const notices = [...texts, ...this.notices.values()];
    this.texts = new Map();
    this.notices = new Map();
    return notices;
  }
}

function split({ step_id, offset, text }: TextPiece): TextPiece[] {
  const pieces: TextPiece[] = [];
  let done = 0;
  do {
    const part = cutText(text.slice(done, done + PIECE_LENGTH + 1), PIECE_LENGTH);
    pieces.push({ step_id, offset: offset + done, text: part });
    done += part.length;
  } while (done < text.length);
  return pieces;
}
