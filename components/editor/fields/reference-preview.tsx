import type { ReactNode } from "react";
import { usePins } from "../pins/use-pinned";
import { previewOf } from "./preview";
import type { RootValues } from "./run-values";

const PIECE_STYLES = {
  text: "",
  value: "rounded-sm bg-accent-soft px-0.5 text-accent-ink",
  missing: "rounded-sm bg-warning-soft px-0.5 text-warning",
};

interface ReferencePreviewProps {
  text: string;
  bare: boolean;
  values: RootValues;
}

export function ReferencePreview({ text, bare, values }: ReferencePreviewProps): ReactNode {
  const pins = usePins((state) => state.pins);
  const preview = previewOf(text, bare, values);
  if (!preview) return null;
  const { pieces, roots } = preview;
  let source = roots.every((root) => root === "vars") ? "Now" : "Last run";
  if (roots.some((root) => Object.hasOwn(pins, root))) source = "With pins";
  return (
    <p role="note" className="mt-1 line-clamp-3 px-0.5 text-xs wrap-anywhere text-ink-muted">
      <span className="text-ink-faint">{source}: </span>
      {pieces.map((piece, index) => (
        <span key={index} className={PIECE_STYLES[piece.kind]}>
          {piece.text}
        </span>
      ))}
    </p>
  );
}
