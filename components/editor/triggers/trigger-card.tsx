import { Ellipsis, Pencil, RefreshCw, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { once } from "@/components/idempotency";
import { reportAction } from "@/components/report-action";
import { Badge } from "@/components/ui/badge";
import { Confirm } from "@/components/ui/confirm";
import { DropdownMenu, MenuItem } from "@/components/ui/dropdown-menu";
import { FieldError } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { Switch } from "@/components/ui/switch";
import { textOf, type JsonObject } from "@/lib/core/json";
import type { TriggerView } from "@/lib/features/triggers/views";
import { rotateAddress, setTriggerEnabled } from "@/lib/server/actions/editor";
import { useEditor } from "../editor-context";
import { useFieldError } from "../fields/field-scope";
import { FiringList } from "./firing-list";
import { TriggerActivity } from "./trigger-activity";
import { editorOf } from "./trigger-editors";
import { WebhookAddress } from "./webhook-address";

const STATES = {
  live: { label: "Live", tone: "success" },
  off: { label: "Off", tone: "warning" },
  draft: { label: "Draft only", tone: "neutral" },
} as const;

interface TriggerCardProps {
  /** Absent for a published trigger that the draft no longer has. */
  draft?: { entry: JsonObject; path: string; onEdit: () => void; onRemove: () => void };
  /** Absent until the server knows of it. */
  view: TriggerView | undefined;
  isLoading?: boolean;
  onChanged: () => Promise<unknown>;
}

export function TriggerCard({ draft, view, isLoading, onChanged }: TriggerCardProps): ReactNode {
  const { workflowId } = useEditor();
  const [isRotating, setRotating] = useState(false);
  const problem = useFieldError(draft?.path ?? "triggers.removed");
  const id = view?.id ?? textOf(draft?.entry.id);
  const { Icon, summarize } = editorOf(draft?.entry.type ?? view?.type);
  const { label, tone } = STATES[view?.state ?? "draft"];
  const refresh = (): unknown => onChanged();

  return (
    <li aria-label={id} data-path={draft?.path} className="space-y-2 rounded-lg border p-2.5">
      <div className="flex h-6 items-center gap-2">
        <Icon aria-hidden className="size-4 shrink-0 text-ink-muted" />
        <span className="truncate font-medium">{id || "Unnamed"}</span>
        {!isLoading && <Badge tone={tone}>{label}</Badge>}
        <span className="ml-auto flex shrink-0 items-center gap-1">
          {draft && (
            <IconButton size="sm" label={`Edit ${id}`} onClick={draft.onEdit}>
              <Pencil />
            </IconButton>
          )}
          {draft && (
            <DropdownMenu
              align="end"
              trigger={
                <IconButton size="sm" label={`More for ${id}`}>
                  <Ellipsis />
                </IconButton>
              }
            >
              {view?.url && (
                <MenuItem onSelect={() => setRotating(true)}>
                  <RefreshCw />
                  Replace the address
                </MenuItem>
              )}
              <MenuItem danger onSelect={draft.onRemove}>
                <Trash2 />
                Remove
              </MenuItem>
            </DropdownMenu>
          )}
          <Switch
            aria-label={`${id} is switched on`}
            disabled={!view}
            checked={view?.enabled ?? true}
            onCheckedChange={(on) =>
              void reportAction(setTriggerEnabled(workflowId, id, on), refresh)
            }
          />
        </span>
      </div>
      <p className="text-xs wrap-anywhere text-ink-muted">
        {draft
          ? summarize(draft.entry, view)
          : "Removed from the draft. It stays until the next publish."}
      </p>
      {view?.url && <WebhookAddress url={view.url} entry={draft?.entry ?? {}} />}
      {view && (
        <FiringList firings={view.next_firings.slice(0, 3)} timezone={view.timezone ?? "UTC"} />
      )}
      {view && <TriggerActivity view={view} />}
      {problem && <FieldError>{problem}</FieldError>}
      <Confirm
        open={isRotating}
        onOpenChange={setRotating}
        title={`Replace the address of ${id}?`}
        description="The present address stops working at once. Whatever calls it will need the new one."
        confirmLabel="Replace the address"
        onConfirm={() => reportAction(once("address", rotateAddress)(workflowId, id), refresh)}
      />
    </li>
  );
}
