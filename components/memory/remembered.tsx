import { useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { reportAction } from "@/components/report-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { IconButton } from "@/components/ui/icon-button";
import { NotLoaded } from "@/components/ui/load-error";
import { useNow } from "@/components/ui/use-now";
import type { Episode, MemoryEntry, MemorySummary } from "@/lib/ai/memory/views";
import { abridged } from "@/lib/core/json";
import { forgetMemoryAction } from "@/lib/server/actions/memory";
import { scopeQuery } from "./addresses";
import { MemoryItem, MemoryItems, Origin } from "./memory-item";
import { MEMORY_KEY, useMemory } from "./queries";
import { WITHHELD_NOTES, withheldReason } from "./withholding";

type Item = MemoryEntry | Episode;

interface RememberedProps {
  projectId: string;
  summary: MemorySummary;
  /** The heading. */
  children: ReactNode;
}

const QUOTED = 200;

/** All that one node remembers about one user, with the means to delete it. */
export function Remembered({ projectId, summary, children }: RememberedProps): ReactNode {
  const queryClient = useQueryClient();
  const { data, error, refetch } = useMemory(summary);
  const [doomed, setDoomed] = useState<Item | "all" | null>(null);
  const item = doomed === "all" ? null : doomed;

  async function confirm(): Promise<void> {
    const call = forgetMemoryAction(
      summary.workflow_id,
      summary.node_id,
      scopeQuery(summary),
      item?.id,
    );
    await reportAction(call, item ? `The ${item.kind} was deleted` : "The memory was deleted");
    await queryClient.invalidateQueries({ queryKey: MEMORY_KEY });
  }

  return (
    <div className="space-y-4">
      <div className="flex items-center gap-2">
        {children}
        {summary.test && <Badge tone="info">Test memory</Badge>}
        <Button size="sm" className="ml-auto" onClick={() => setDoomed("all")}>
          <Trash2 aria-hidden />
          Delete all
        </Button>
      </div>
      {(error || !data) && <NotLoaded noun="memory" query={{ error, refetch }} />}
      {data && (
        <>
          <Items title="Entries" projectId={projectId} items={data.entries} onDelete={setDoomed}>
            Preferences, corrections and facts.
          </Items>
          <Items title="Episodes" projectId={projectId} items={data.episodes} onDelete={setDoomed}>
            What was asked lately, and what ran. Never the results.
          </Items>
        </>
      )}
      <Confirm
        open={doomed !== null}
        onOpenChange={() => setDoomed(null)}
        title={item ? `Delete this ${item.kind}?` : "Delete all of this memory?"}
        description={`${item ? quote(item.content) : "Every entry and episode"} will be gone from later runs. The records of past runs stay as they are.`}
        confirmLabel="Delete"
        onConfirm={confirm}
      />
    </div>
  );
}

function quote(content: string): string {
  return `“${abridged(content, QUOTED)}”`;
}

interface ItemsProps {
  title: string;
  projectId: string;
  items: Item[];
  onDelete: (item: Item) => void;
  /** What they are. */
  children: ReactNode;
}

function Items({ title, projectId, items, onDelete, children }: ItemsProps): ReactNode {
  const now = useNow("slow") ?? 0;
  return (
    <div className="space-y-2">
      <p className="flex flex-wrap items-baseline gap-x-2">
        <span className="font-medium">{title}</span>
        <span className="text-xs text-ink-faint">{children}</span>
      </p>
      {items.length === 0 && (
        <p className="rounded-lg border border-dashed px-3 py-2 text-ink-muted">None.</p>
      )}
      <MemoryItems label={title}>
        {items.toReversed().map((item) => {
          const reason = withheldReason(item, now);
          const aside = (
            <>
              <Origin projectId={projectId} item={item} />
              <IconButton
                size="sm"
                label={`Delete this ${item.kind}`}
                className="-mr-1.5"
                onClick={() => onDelete(item)}
              >
                <Trash2 />
              </IconButton>
            </>
          );
          return (
            <MemoryItem
              key={item.id}
              item={item}
              mark={reason === "older than 30 days" && <Badge tone="warning">Stale</Badge>}
              note={reason && WITHHELD_NOTES[reason]}
              aside={aside}
            />
          );
        })}
      </MemoryItems>
    </div>
  );
}
