"use client";

import { type ReactNode, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { countOf } from "@/components/ui/format-number";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { useAction } from "@/components/use-action";
import type { RetentionView } from "@/lib/features/privacy/views";
import { setRetentionAction } from "@/lib/server/actions/privacy";

const LABELS = { days: "Days" };

interface RetentionSectionProps {
  workflows: RetentionView[];
  instanceDays: number | null;
}

export function RetentionSection({ workflows, instanceDays }: RetentionSectionProps): ReactNode {
  const [editing, setEditing] = useState<RetentionView | null>(null);
  const usual =
    instanceDays === null ? "until they are deleted" : `for ${countOf(instanceDays, "day")}`;
  const others = workflows.filter(({ days }) => days === null);
  return (
    <section aria-label="Retention" className="mt-4 space-y-3 card p-4">
      <h2 className="font-semibold">Retention</h2>
      <p className="text-ink-muted">
        Runs are kept {usual}, unless their workflow has a time of its own.
      </p>
      <ul className="divide-y empty:hidden">
        {workflows.map(
          (it) =>
            it.days !== null && (
              <li key={it.workflow_id} className="flex items-center gap-3 py-1.5">
                <span className="min-w-0 flex-1 truncate font-medium">{it.workflow_name}</span>
                {countOf(it.days, "day")}
                <Button
                  size="sm"
                  aria-label={`Change ${it.workflow_name}`}
                  onClick={() => setEditing(it)}
                >
                  Change
                </Button>
              </li>
            ),
        )}
      </ul>
      <Select
        aria-label="Set a workflow’s retention"
        placeholder="Set a workflow’s retention…"
        className="max-w-sm"
        disabled={others.length === 0}
        options={others.map((it) => ({ value: it.workflow_id, label: it.workflow_name }))}
        value={undefined}
        onValueChange={(id) => setEditing(others.find((it) => it.workflow_id === id) ?? null)}
      />
      {editing && <RetentionDialog workflow={editing} onClose={() => setEditing(null)} />}
    </section>
  );
}

function RetentionDialog(props: { workflow: RetentionView; onClose: () => void }): ReactNode {
  const { workflow, onClose } = props;
  const [typed, setTyped] = useState(String(workflow.days ?? ""));
  const saving = useAction(setRetentionAction, onClose);
  const { fields, general } = formErrors(saving.error, LABELS);
  // Text that is no number is sent as it is, so that it is refused and not taken for "none".
  const days = typed.trim() === "" ? null : Number(typed) || typed;
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Keep the runs of “${workflow.workflow_name}”`}
      description="Older runs are deleted within the hour, with the runs that called them. That cannot be undone."
    >
      <DialogForm
        submitLabel="Save"
        onSubmit={() => saving.run(workflow.workflow_id, days)}
        pending={saving.pending}
        error={general}
        fieldErrors={fields}
      >
        <Field label={LABELS.days} error={fields.days} hint="Leave it empty for the usual time.">
          <Input
            inputMode="numeric"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </Field>
      </DialogForm>
    </Dialog>
  );
}
