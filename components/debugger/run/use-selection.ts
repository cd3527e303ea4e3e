import { useSearchParams } from "next/navigation";
import { useState } from "react";

export interface Selection {
  /** The key of a node of the trace. Null leaves the choice to the run's outcome. */
  select: string | null;
  tab: string | null;
  /** Null is the tree. */
  view: "canvas" | null;
}

export function selectionQuery(selection: Selection): string {
  const entries = Object.entries(selection).filter(([, value]) => value !== null);
  return `?${new URLSearchParams(entries)}`;
}

/**
 * The selection, mirrored in the address. The state leads: Next reports a changed address in a
 * transition, which a held arrow key would outrun.
 */
export function useSelection(): [Selection, (change: Partial<Selection>) => void] {
  const query = useSearchParams();
  const [selection, setSelection] = useState<Selection>({
    select: query.get("select"),
    tab: query.get("tab"),
    view: query.get("view") === "canvas" ? "canvas" : null,
  });

  function choose(change: Partial<Selection>): void {
    const next = { ...selection, ...change };
    setSelection(next);
    history.replaceState(null, "", selectionQuery(next));
  }

  return [selection, choose];
}
