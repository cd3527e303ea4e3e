import { useEffect } from "react";

export const SEARCH_ID = "run-search";

const STEPS: Record<string, number> = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };
const HAS_OWN_KEYS = "input, [role=combobox], [role=dialog], [role=listbox], [role=menu]";

/** `/` goes to the search. J and K, and the arrows from the search or a row, move between rows. */
export function useListKeys(): void {
  useEffect(() => {
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const next = event.target instanceof HTMLElement && nextFocus(event.key, event.target);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

function nextFocus(key: string, focused: HTMLElement): HTMLElement | null | undefined {
  const search = document.getElementById(SEARCH_ID);
  const rows = [...document.querySelectorAll<HTMLElement>("[data-run-link]")];
  if (focused === search && key === "ArrowDown") return rows[0];
  if (focused.closest(HAS_OWN_KEYS)) return null;
  if (key === "/") return search;
  const step = STEPS[key];
  if (!step) return null;
  const index = rows.indexOf(focused);
  if (index < 0) return key.startsWith("Arrow") ? null : rows[0];
  return index === 0 && key === "ArrowUp" ? search : rows[index + step];
}
