import { ChevronsDownUp, ChevronsUpDown, CircleX, Link2, ListTree, Network } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { IconButton } from "@/components/ui/icon-button";
import { SearchInput } from "@/components/ui/input";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { LONGEST_SEARCH } from "@/lib/core/run";
import type { Explorer } from "./use-explorer";
import { selectionQuery } from "./use-selection";

const VIEWS = [
  {
    value: "tree",
    label: (
      <>
        <ListTree aria-hidden />
        Tree
      </>
    ),
  },
  {
    value: "canvas",
    label: (
      <>
        <Network aria-hidden />
        Canvas
      </>
    ),
  },
] as const;

export function TraceToolbar({ explorer }: { explorer: Explorer }): ReactNode {
  const { selection, selected, choose } = explorer;
  const link = (): string =>
    new URL(selectionQuery({ ...selection, select: selected?.key ?? null }), location.href).href;
  return (
    <div className="@container flex min-h-11 shrink-0 flex-wrap items-center gap-1 border-b px-3 py-1">
      <h2 className="sr-only">Trace</h2>
      <SegmentedControl
        label="View"
        options={VIEWS}
        value={selection.view ?? "tree"}
        onValueChange={(view) => choose({ view: view === "canvas" ? view : null })}
      />
      {selection.view === null && <TreeTools {...explorer} />}
      <CopyButton
        label="Copy a link to the selection"
        icon={Link2}
        text={link}
        className="ml-auto"
      />
    </div>
  );
}

function TreeTools({
  filter,
  filtered,
  selected,
  setFilter,
  select,
  foldAll,
}: Explorer): ReactNode {
  const field = useRef<HTMLInputElement>(null);

  useEffect(() => {
    function onSlash(event: globalThis.KeyboardEvent): void {
      if (event.key !== "/" || !(event.target instanceof Element)) return;
      if (event.target.closest("input, textarea, [contenteditable], [role*=dialog]")) return;
      event.preventDefault();
      field.current?.focus();
    }
    document.addEventListener("keydown", onSlash);
    return () => document.removeEventListener("keydown", onSlash);
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") setFilter({ ...filter, text: "" });
    if (event.key !== "Enter" || !filtered) return;
    const found = [...filtered.matches];
    const current = found.findIndex((node) => node === selected);
    const next = found.at(event.shiftKey ? Math.max(current, 0) - 1 : (current + 1) % found.length);
    if (next) select(next);
  }

  return (
    <>
      <SearchInput
        ref={field}
        label="Search names and values"
        value={filter.text}
        maxLength={LONGEST_SEARCH}
        onChange={(event) => setFilter({ ...filter, text: event.target.value })}
        onKeyDown={onKeyDown}
        className="min-w-0 flex-1 @max-md:order-last @max-md:basis-full @md:mx-1"
      />
      <IconButton
        size="sm"
        label="Only failures"
        aria-pressed={filter.failuresOnly}
        className="aria-pressed:bg-danger-soft aria-pressed:text-danger"
        onClick={() => setFilter({ ...filter, failuresOnly: !filter.failuresOnly })}
      >
        <CircleX />
      </IconButton>
      <IconButton size="sm" label="Unfold all" disabled={!!filtered} onClick={() => foldAll(true)}>
        <ChevronsUpDown />
      </IconButton>
      <IconButton size="sm" label="Fold all" disabled={!!filtered} onClick={() => foldAll(false)}>
        <ChevronsDownUp />
      </IconButton>
    </>
  );
}
