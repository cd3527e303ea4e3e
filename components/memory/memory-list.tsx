import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { countOf, formatNumber } from "@/components/ui/format-number";
import { SearchInput } from "@/components/ui/input";
import type { MemorySummary } from "@/lib/ai/memory/views";
import { groupBy } from "@/lib/core/group-by";
import { addressQuery } from "./addresses";

const SHOWN_AT_ONCE = 50;

export function userName({ user_name, user_id }: MemorySummary): string {
  return user_name ?? user_id;
}

export function workflowName({ workflow_name }: MemorySummary): string {
  return workflow_name ?? "Deleted workflow";
}

interface MemoryListProps {
  memories: MemorySummary[];
  selected: MemorySummary | undefined;
  onSelect: (memory: MemorySummary) => void;
  search: string;
  onSearch: (search: string) => void;
  /** Shown under the list. */
  children: ReactNode;
}

export function MemoryList({
  memories,
  selected,
  onSelect,
  search,
  onSearch,
  children,
}: MemoryListProps): ReactNode {
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const found = memories.filter((memory) => matches(memory, search));
  const byNode = groupBy(found.slice(0, shown), (it) => `${it.workflow_id} ${it.node_id}`);
  return (
    <div className="space-y-2">
      <SearchInput
        label="Search workflows, nodes and users"
        value={search}
        onChange={(event) => onSearch(event.target.value)}
      />
      <nav
        aria-label="Memories"
        className="max-h-72 divide-y overflow-y-auto card md:max-h-[calc(100dvh-16rem)]"
      >
        {found.length === 0 && <p className="px-3 py-2.5 text-ink-muted">No memory matches.</p>}
        {[...byNode.values()].map(([first, ...rest]) => (
          <div key={`${first.workflow_id} ${first.node_id}`} className="p-1">
            <p className="flex items-baseline gap-2 px-2 py-1 text-xs">
              <span className="truncate font-medium">{workflowName(first)}</span>
              <code className="truncate text-ink-faint">{first.node_id}</code>
            </p>
            {[first, ...rest].map((memory) => (
              <Choice
                key={addressQuery(memory)}
                memory={memory}
                current={memory === selected}
                onSelect={onSelect}
              />
            ))}
          </div>
        ))}
      </nav>
      {found.length > shown && (
        <Button size="sm" onClick={() => setShown(shown * 4)}>
          Show more ({formatNumber(found.length - shown)} left)
        </Button>
      )}
      {children}
    </div>
  );
}

interface ChoiceProps extends Pick<MemoryListProps, "onSelect"> {
  memory: MemorySummary;
  current: boolean;
}

function Choice({ memory, current, onSelect }: ChoiceProps): ReactNode {
  const { entries, episodes } = memory;
  return (
    <button
      type="button"
      aria-current={current || undefined}
      onClick={() => onSelect(memory)}
      className="block w-full rounded-md px-2 py-1.5 text-left -outline-offset-2 hover:bg-subtle aria-[current]:bg-accent-soft"
    >
      <span className="flex items-center gap-1.5">
        <span className="mr-auto truncate">{userName(memory)}</span>
        {memory.user_kind === "external" && <Badge title="A user_id given over the API">API</Badge>}
        {memory.test && <Badge tone="info">Test</Badge>}
      </span>
      <span className="block text-xs text-ink-muted">
        {entries} {entries === 1 ? "entry" : "entries"} · {countOf(episodes, "episode")}
      </span>
    </button>
  );
}

function matches(memory: MemorySummary, search: string): boolean {
  const text = [workflowName(memory), memory.node_id, userName(memory), memory.user_id]
    .join(" ")
    .toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
