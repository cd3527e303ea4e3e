import type { TextPiece } from "@/lib/core/event-views";

/** Text that steps have streamed, as one piece for each step, so it is never longer than the text itself. */
export class StepTexts {
  private readonly byStep = new Map<string, TextPiece>();

  get pieces(): TextPiece[] {
    return [...this.byStep.values()];
  }

  add(piece: TextPiece): void {
    const earlier = this.byStep.get(piece.step_id);
    if (!earlier || piece.offset <= earlier.offset) {
      this.byStep.set(piece.step_id, piece);
      return;
    }
    const kept = piece.offset - earlier.offset;
    // Slicing would copy the whole text at every token.
    const start = kept < earlier.text.length ? earlier.text.slice(0, kept) : earlier.text;
    this.byStep.set(piece.step_id, { ...earlier, text: start + piece.text });
  }

  /** Removes and returns the text of one step, or of all. */
  take(stepId?: string): TextPiece[] {
    const taken = this.pieces.filter((piece) => (stepId ?? piece.step_id) === piece.step_id);
    for (const piece of taken) this.byStep.delete(piece.step_id);
    return taken;
  }
}
