import type { ReactNode } from "react";
import { countOf, formatNumber } from "@/components/ui/format-number";
import { Kbd } from "@/components/ui/kbd";
import { Spinner } from "@/components/ui/spinner";
import type { Explorer } from "../run/use-explorer";

export function TraceFooter({ explorer }: { explorer: Explorer }): ReactNode {
  return (
    <div className="flex h-8 shrink-0 items-center justify-between gap-4 border-t px-4 text-xs text-ink-faint">
      <p aria-live="polite" className="flex items-center gap-1.5">
        <Tally {...explorer} />
      </p>
      <p className="flex items-center gap-1 max-lg:hidden">
        <Kbd>↑</Kbd>
        <Kbd>↓</Kbd>
        <span className="mr-3 ml-0.5">move</span>
        <Kbd>←</Kbd>
        <Kbd>→</Kbd>
        <span className="mr-3 ml-0.5">fold</span>
        <Kbd>/</Kbd>
        <span className="ml-0.5">search</span>
      </p>
    </div>
  );
}

function Tally({ trace, filtered, matches }: Explorer): ReactNode {
  const { isPartial, steps } = trace.root.run;
  if (isPartial || matches.isSearching) {
    return (
      <>
        <Spinner className="size-3" />
        {isPartial ? "Reading the rest…" : "Searching…"}
      </>
    );
  }
  if (!filtered) return steps.length > 0 && countOf(steps.length, "step");
  const count = formatNumber(filtered.matches.size);
  return matches.has_more ? `${count} found, and there are more` : `${count} found`;
}
