"use client";

import { FlaskConical } from "lucide-react";
import { type ReactNode, useState } from "react";
import { evaluationsAddress } from "@/components/addresses";
import { formErrors } from "@/components/form-errors";
import { once } from "@/components/idempotency";
import { SettingsList } from "@/components/settings/settings-list";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { countOf } from "@/components/ui/format-number";
import { InputField } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { Select } from "@/components/ui/select";
import { useAction } from "@/components/use-action";
import type { SetView } from "@/lib/features/evaluations/views";
import {
  createSetAction,
  deleteSetAction,
  updateSetAction,
} from "@/lib/server/actions/evaluations";
import { useWorkflows } from "./queries";

const LABELS = { name: "Name", workflow_id: "Workflow" };

export function describeSet({ cases, workflow_name }: SetView): string {
  return `${countOf(cases, "case")} for ${workflow_name ?? "a workflow that was deleted"}`;
}

export function SetList({ projectId, sets }: { projectId: string; sets: SetView[] }): ReactNode {
  return (
    <SettingsList
      title="Evaluations"
      label="Evaluation sets"
      description="Questions with what you expect of them, to measure a change before you publish it."
      noun="set"
      items={sets}
      canManage
      empty={{
        icon: FlaskConical,
        description:
          "Fill one from a CSV, from runs or from a gap, and see how often your front door gets it right.",
      }}
      row={(set, menu) => (
        <li key={set.id} className="flex items-center gap-2 px-4 py-3">
          <div className="min-w-0 flex-1">
            <Link
              href={evaluationsAddress(projectId, set.id)}
              className="block truncate font-medium hover:underline"
            >
              {set.name}
            </Link>
            <p className="truncate text-xs text-ink-faint">{describeSet(set)}</p>
          </div>
          {menu}
        </li>
      )}
      formDescription="Questions that are all put to one workflow."
      form={(set, onSaved) => <SetForm {...{ projectId, set, onSaved }} />}
      deletionEffect={() => "Its cases and evaluations are deleted with it. This cannot be undone."}
      remove={({ id }) => deleteSetAction(id)}
    />
  );
}

interface SetFormProps {
  projectId: string;
  /** Null for a new one. */
  set: SetView | null;
  onSaved: (saved: SetView) => void;
}

function SetForm({ projectId, set, onSaved }: SetFormProps): ReactNode {
  const [name, setName] = useState(set?.name ?? "");
  const [chosen, choose] = useState(set?.workflow_id);
  const { data: workflows = [], error } = useWorkflows(projectId);
  const workflow_id = chosen ?? workflows.find((it) => it.has_super_agent)?.id;
  const saving = useAction(set ? updateSetAction : once("set", createSetAction), onSaved);
  const { fields: errors, general } = formErrors(saving.error, LABELS);
  return (
    <DialogForm
      submitLabel="Save set"
      onSubmit={() => saving.run(set?.id ?? projectId, { name, workflow_id })}
      pending={saving.pending}
      fieldErrors={errors}
      error={general ?? error?.message}
    >
      <InputField
        label={LABELS.name}
        required
        error={errors.name}
        value={name}
        onValueChange={setName}
      />
      <Field label={LABELS.workflow_id} required error={errors.workflow_id}>
        <Select
          value={workflow_id}
          onValueChange={choose}
          options={workflows.map(({ id, name }) => ({ value: id, label: name }))}
        />
      </Field>
    </DialogForm>
  );
}
