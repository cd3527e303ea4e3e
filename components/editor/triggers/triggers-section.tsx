import { Plus } from "lucide-react";
import { createElement, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DropdownMenu, MenuItem } from "@/components/ui/dropdown-menu";
import { LoadError } from "@/components/ui/load-error";
import { listOf, objectOf, type Json, type JsonObject } from "@/lib/core/json";
import { TRIGGER_TYPES, TRIGGER_TYPE_LABELS, type TriggerType } from "@/lib/core/trigger-types";
import { MAX_TRIGGERS, triggerIds } from "@/lib/core/workflow/triggers";
import { setDocumentKey } from "../document/edits";
import { freeName, unlessEmpty } from "../document/values";
import { useEditorState } from "../editor-context";
import { FieldRows } from "../fields/path-field";
import { Section } from "../fields/section";
import { TriggerCard } from "./trigger-card";
import { editorOf, knownType } from "./trigger-editors";
import { TriggerForm } from "./trigger-form";
import { useTriggers } from "./use-triggers";

export function TriggersSection(): ReactNode {
  const edit = useEditorState((state) => state.edit);
  const entries = listOf(useEditorState(({ draft }) => draft.triggers));
  const { data: views = [], isPending, error, refetch } = useTriggers();
  const [editing, setEditing] = useState<{ index: number; entry: JsonObject } | null>(null);
  const ids = triggerIds(entries);
  const removed = views.filter(({ id, state }) => state !== "draft" && !ids.includes(id));
  const isNew = editing?.index === entries.length;

  const store = (next: Json[]): void => edit(setDocumentKey("triggers", unlessEmpty(next)));
  function add(type: TriggerType): void {
    const entry = { id: freeName(type, ids, "-"), type, ...editorOf(type).initial?.() };
    setEditing({ index: entries.length, entry });
  }

  const menu = (
    <DropdownMenu
      align="end"
      trigger={
        <Button
          variant="ghost"
          size="sm"
          className="-my-1 -mr-2"
          disabled={entries.length >= MAX_TRIGGERS}
        >
          <Plus />
          Add a trigger
        </Button>
      }
    >
      {TRIGGER_TYPES.map((type) => (
        <MenuItem key={type} onSelect={() => add(type)}>
          {createElement(editorOf(type).Icon)}
          {TRIGGER_TYPE_LABELS[type]}
        </MenuItem>
      ))}
    </DropdownMenu>
  );

  return (
    <Section title="Triggers" aside={menu}>
      <FieldRows path="triggers">
        {entries.length + removed.length === 0 ? (
          <p className="text-xs text-ink-faint">
            Start the published workflow when another service calls an address, on a schedule, or
            when mail arrives.
          </p>
        ) : (
          <ul className="space-y-2">
            {entries
              .slice(0, MAX_TRIGGERS)
              .map(objectOf)
              .map((entry, index) => (
                <TriggerCard
                  key={index}
                  draft={{
                    entry,
                    path: `triggers.${index}`,
                    onEdit: () => setEditing({ index, entry }),
                    onRemove: () => store(entries.toSpliced(index, 1)),
                  }}
                  view={views.find(({ id }) => id === entry.id)}
                  isLoading={isPending}
                  onChanged={refetch}
                />
              ))}
            {removed.map((view) => (
              <TriggerCard key={`removed ${view.id}`} view={view} onChanged={refetch} />
            ))}
          </ul>
        )}
        {error && <LoadError error={error} onRetry={refetch} />}
      </FieldRows>
      <Dialog
        open={editing !== null}
        onOpenChange={() => setEditing(null)}
        title={`${isNew ? "New" : "Edit"} ${knownType(editing?.entry.type)}`}
        description="It counts from the next publish."
      >
        {editing && (
          <TriggerForm
            initial={editing.entry}
            taken={triggerIds(entries.toSpliced(editing.index, 1))}
            isNew={isNew}
            onSave={(entry) => {
              store(entries.toSpliced(editing.index, 1, entry));
              setEditing(null);
            }}
          />
        )}
      </Dialog>
    </Section>
  );
}
