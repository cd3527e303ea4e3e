import type { TextPiece } from "@/lib/core/event-views";
import type { Following } from "../handle";
import { StepTexts } from "./step-texts";

/** Holds what one client has yet to read. However slow that is, this is a flag and the unread text. */
export class Follower implements Following {
  /** It lacks the start of some text, which the process that runs the step must send again. */
  hasGap = false;
  private readonly unread = new StepTexts();
  private readonly lengths = new Map<string, number>();
  private hasRecords = true;
  private closed = false;
  private wake: (() => void) | undefined;

  constructor(private readonly onClose: () => void) {}

  addText(piece: TextPiece): void {
    if (piece.offset > (this.lengths.get(piece.step_id) ?? 0)) {
      this.hasGap = true;
      return;
    }
    this.lengths.set(piece.step_id, piece.offset + piece.text.length);
    this.unread.add(piece);
    this.wake?.();
  }

  noteRecords(): void {
    this.hasRecords = true;
    this.wake?.();
  }

  async next(): Promise<"records" | "text" | "closed"> {
    while (!this.hasRecords && !this.closed && this.unread.pieces.length === 0)
      await new Promise<void>((resolve) => (this.wake = resolve));
    if (this.closed) return "closed";
    if (!this.hasRecords) return "text";
    this.hasRecords = false;
    return "records";
  }

  takeText(stepId?: string): TextPiece[] {
    return this.unread.take(stepId);
  }

  close(): void {
    this.closed = true;
    this.onClose();
    this.wake?.();
  }
}
