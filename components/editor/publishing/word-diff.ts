import { diffWordsWithSpace } from "diff";

export interface Passage {
  kind: "same" | "added" | "removed";
  text: string;
}

/** Comparing costs the square of this, and two texts that far apart read better whole. */
const MOST_EDITS = 600;
/** How much of a long unchanged passage stays, at each end. */
const CONTEXT = 120;

export function wordDiff(before: string, after: string): Passage[] {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) {
    return [
      { kind: "removed", text: before },
      { kind: "added", text: after },
    ];
  }
  return parts.map(({ added, removed, value }) =>
    added || removed
      ? { kind: added ? "added" : "removed", text: value }
      : { kind: "same", text: shortened(value) },
  );
}

function shortened(text: string): string {
  const letters = [...text];
  if (letters.length <= 3 * CONTEXT) return text;
  return `${letters.slice(0, CONTEXT).join("")} […] ${letters.slice(-CONTEXT).join("")}`;
}
