import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { Passage } from "@/lib/core/citation-views";
import { placeOf } from "@/lib/core/passage-place";

/** A passage exactly as it is stored, under the place that it has in its document. */
export function PassageView({
  passage,
  isMarked,
}: {
  passage: Passage;
  isMarked?: boolean;
}): ReactNode {
  const Text = isMarked ? "mark" : "p";
  return (
    <>
      <p className="flex items-center gap-2 text-xs font-medium text-ink-muted empty:hidden">
        {placeOf(passage) || null}
        {passage.scanned && <Badge tone="warning">Read from a scan by a model</Badge>}
      </p>
      <Text
        dir="auto"
        className={cn(
          "mt-1 block wrap-anywhere whitespace-pre-wrap",
          passage.text.startsWith("|") && "font-mono text-xs",
          isMarked && "-mx-2 rounded-md bg-warning-soft px-2 py-1 text-ink",
        )}
      >
        {passage.text}
      </Text>
    </>
  );
}
