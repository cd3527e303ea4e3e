import { Hand } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { IconButton } from "@/components/ui/icon-button";
import type { Tone } from "@/components/ui/tone";
import { RemoveRow } from "../fields/row-buttons";
import type { CapabilityRow } from "./capability-rows";
import { ToolPreview } from "./tool-preview";

const TONES: Partial<Record<CapabilityRow["state"], Tone>> = {
  callable: "success",
  skipped: "warning",
};

interface CapabilityItemProps {
  row: CapabilityRow;
  /** A person approves each of its calls. */
  asks: boolean;
  onToggle: () => void;
  onAsk: () => void;
}

export function CapabilityItem({ row, asks, onToggle, onAsk }: CapabilityItemProps): ReactNode {
  const { candidate, state, why } = row;
  const { groups = [], needs_approval: alwaysAsks } = candidate.published ?? {};
  const canToggle = state !== "not published" && state !== "this workflow";
  return (
    <li className="relative flex items-center pr-1 first:rounded-t-lg last:rounded-b-lg has-[[role=switch]:enabled]:hover:bg-subtle">
      <button
        type="button"
        role="switch"
        aria-checked={state === "callable" || state === "skipped"}
        disabled={!canToggle}
        className="flex min-w-0 flex-1 items-center gap-2 rounded-md py-1.5 pr-1 pl-2.5 text-left -outline-offset-2"
        onClick={onToggle}
      >
        <span className="min-w-0 flex-1">
          <span
            className={cn("block truncate font-medium", state !== "callable" && "text-ink-muted")}
          >
            {candidate.workflow_name}
          </span>
          {why ? (
            <span className="block text-xs text-warning first-letter:uppercase">{why}</span>
          ) : (
            <span className="block truncate font-mono text-2xs text-ink-faint">
              {candidate.published?.tool?.name ?? candidate.slug}
              {groups.length > 0 && ` · only ${groups.join(", ")}`}
            </span>
          )}
        </span>
        <Badge
          tone={TONES[state]}
          className={cn(!canToggle && "bg-transparent font-normal text-ink-faint")}
        >
          {(asks || alwaysAsks) && state === "callable" ? "asks first" : state}
        </Badge>
      </button>
      <span className="flex w-7 shrink-0">
        {(asks || (state === "callable" && !alwaysAsks)) && (
          <IconButton
            label={`Ask before calling ${candidate.workflow_name}`}
            size="sm"
            aria-pressed={asks}
            className="aria-pressed:bg-warning-soft aria-pressed:text-warning"
            onClick={onAsk}
          >
            <Hand />
          </IconButton>
        )}
      </span>
      <span className="flex w-7 shrink-0">
        <ToolPreview candidate={candidate} />
      </span>
    </li>
  );
}

interface DeletedItemProps {
  path: string;
  name: string;
  was: string;
  onRemove: () => void;
}

export function DeletedItem({ path, name, was, onRemove }: DeletedItemProps): ReactNode {
  return (
    <li data-path={path} className="flex items-center gap-1 py-1.5 pr-1 pl-2.5">
      <span className="min-w-0 flex-1">
        <span className="block truncate font-mono text-xs/5">{name}</span>
        <span className="block text-xs text-danger">{was}, but no longer in the project.</span>
      </span>
      <RemoveRow label={`Remove ${name}`} onRemove={onRemove} />
    </li>
  );
}
