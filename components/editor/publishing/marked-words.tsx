import type { ReactNode } from "react";
import type { Passage } from "./word-diff";

export interface MarkedWordsProps {
  passages: Passage[];
  kind: "added" | "removed";
}

/** One side of a comparison: the words that both have, and its own marked. */
export function MarkedWords({ passages, kind }: MarkedWordsProps): ReactNode {
  const Mark = kind === "added" ? "ins" : "del";
  const look = kind === "added" ? "bg-success-soft text-success" : "bg-danger-soft text-danger";
  return passages.map((passage, index) =>
    passage.kind === kind ? (
      <Mark key={index} className={`rounded-xs underline-offset-2 ${look}`}>
        {passage.text}
      </Mark>
    ) : (
      passage.kind === "same" && passage.text
    ),
  );
}
