import { useSearchParams } from "next/navigation";
import { useState } from "react";

export interface Selection {
  /** The key of a node of the trace. Null leaves the choice to the run's outcome. */
  select: string | null;
  tab: string | null;
}

/**
 * The selection, mirrored in the address. The state leads: Next reports a changed address in a
 * transition, which a held arrow key would outrun.
 */
export function useSelection(): [Selection, (selection: Selection) => void] {
  const query = useSearchParams();
  const [selection, setSelection] = useState({
    select: query.get("select"),
    tab: query.get("tab"),
  });

  function choose(next: Selection): void {
    setSelection(next);
    const entries = Object.entries(next).filter(([, value]) => value !== null);
    history.replaceState(null, "", `?${new URLSearchParams(entries)}`);
  }

  return [selection, choose];
}
