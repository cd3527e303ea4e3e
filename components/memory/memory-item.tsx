import { Children, type ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { useOwnRole } from "@/components/shell/own-role";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/time";
import type { Tone } from "@/components/ui/tone";
import type { Episode, MemoryEntry } from "@/lib/ai/memory/views";
import { own } from "@/lib/core/json";

const TONES: Record<string, Tone> = { preference: "accent", correction: "success", fact: "info" };

export function MemoryItems({
  label,
  children,
}: {
  label: string;
  children: ReactNode;
}): ReactNode {
  if (Children.count(children) === 0) return null;
  return (
    <ul aria-label={label} className="divide-y rounded-lg border bg-surface">
      {children}
    </ul>
  );
}

interface MemoryItemProps {
  item: { kind: string; content: string };
  /** These two stand under the content. */
  mark?: ReactNode;
  note?: ReactNode;
  aside?: ReactNode;
}

export function MemoryItem({
  item: { kind, content },
  mark,
  note,
  aside,
}: MemoryItemProps): ReactNode {
  return (
    <li className="flex items-start gap-x-3 gap-y-1 px-3 py-2 max-sm:flex-wrap">
      <span className="flex w-20 shrink-0">
        <Badge tone={own(TONES, kind)} className="max-w-full">
          <span className="truncate">{kind || "no kind"}</span>
        </Badge>
      </span>
      <div className="min-w-0 flex-1 space-y-1 wrap-anywhere max-sm:order-last max-sm:basis-full">
        <p className="whitespace-pre-wrap">{content}</p>
        {(mark || note) && (
          <p className="flex flex-wrap items-center gap-x-2 gap-y-0.5 text-xs text-ink-muted">
            {mark}
            <span>{note}</span>
          </p>
        )}
      </div>
      {aside && <div className="ml-auto flex h-5 shrink-0 items-center gap-2">{aside}</div>}
    </li>
  );
}

/** When an item was written, and the run that wrote it. */
export function Origin({
  projectId,
  item,
}: {
  projectId: string;
  item: MemoryEntry | Episode;
}): ReactNode {
  const canDebug = useOwnRole() !== "member";
  return (
    <span className="flex items-center gap-2 text-xs text-ink-faint">
      <RelativeTime time={item.created_at} />
      {canDebug && (
        <Link
          href={`${runAddress(projectId, item.execution_id)}?tab=memory`}
          title="The run that wrote it"
          className="link leading-6"
        >
          View run
        </Link>
      )}
    </span>
  );
}
