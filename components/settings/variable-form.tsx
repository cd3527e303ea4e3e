"use client";

import { type ReactNode, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { once } from "@/components/idempotency";
import { DialogForm } from "@/components/ui/dialog-form";
import { InputField } from "@/components/ui/input";
import { useAction } from "@/components/use-action";
import type { Variable } from "@/lib/projects/settings-views";
import { variableNameSchema } from "@/lib/projects/variables-schema";
import { createVariableAction, setVariableAction } from "@/lib/server/actions/variables";
import { useValueField } from "./use-value-field";

const LABELS = { name: "Name", value: "Value" };

interface VariableFormProps {
  /** Null for a new one. */
  variable: Variable | null;
  projectId: string;
  onSaved: (saved: { name: string }) => void;
}

export function referenceTo(name: string): string {
  return `{{ vars.${name} }}`;
}

export function VariableForm({ variable, projectId, onSaved }: VariableFormProps): ReactNode {
  const value = useValueField(variable ? variable.value : "");
  const [typedName, setTypedName] = useState(variable?.name ?? "");
  const name = typedName.trim();
  const save = variable ? setVariableAction : once("variable", createVariableAction);
  const saving = useAction(save, () => onSaved({ name }));
  const { fields: errors, general } = formErrors(saving.error, LABELS);

  return (
    <DialogForm
      submitLabel="Save variable"
      onSubmit={() => saving.run(projectId, name, value.json)}
      pending={saving.pending}
      fieldErrors={errors}
      error={general}
    >
      {!variable && (
        <InputField
          label={LABELS.name}
          required
          error={errors.name}
          hint={`Nodes read it as ${referenceTo(variableNameSchema.safeParse(name).data ?? "name")}`}
          spellCheck={false}
          placeholder="api_base"
          value={typedName}
          onValueChange={setTypedName}
        />
      )}
      {value.field(errors.value)}
    </DialogForm>
  );
}
