"use client";

import { type ReactNode, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { once } from "@/components/idempotency";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Textarea } from "@/components/ui/textarea";
import { useAction } from "@/components/use-action";
import type { Variable } from "@/lib/projects/settings-views";
import { variableNameSchema } from "@/lib/projects/variables-schema";
import { createVariableAction, setVariableAction } from "@/lib/server/actions/variables";

const LABELS = { name: "Name", value: "Value" };

const FORMATS = [
  { value: "text", label: "Text" },
  { value: "json", label: "JSON" },
] as const;

const FORMAT_HINTS = {
  text: "Kept exactly as typed. Choose JSON for a number, true or false, a list or an object.",
  json: 'Such as 25, true, ["a", "b"] or { "region": "eu" }.',
};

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
  const saved = variable ? variable.value : "";
  const [typedName, setTypedName] = useState(variable?.name ?? "");
  const [format, setFormat] = useState<"text" | "json">(
    typeof saved === "string" ? "text" : "json",
  );
  const [text, setText] = useState(
    typeof saved === "string" ? saved : JSON.stringify(saved, null, 2),
  );
  const name = typedName.trim();
  const save = variable ? setVariableAction : once("variable", createVariableAction);
  const saving = useAction(save, () => onSaved({ name }));
  const { fields: errors, general } = formErrors(saving.error, LABELS);

  return (
    <DialogForm
      submitLabel="Save variable"
      onSubmit={() => saving.run(projectId, name, format === "text" ? JSON.stringify(text) : text)}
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
      <Field
        label={LABELS.value}
        error={errors.value}
        hint={FORMAT_HINTS[format]}
        className="relative"
      >
        <Textarea
          className={format === "json" ? "font-mono text-xs" : undefined}
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {/* After the text, so that the dialog and Tab both come to the text first. */}
        <SegmentedControl
          label="Format"
          className="absolute -top-1.5 right-0"
          value={format}
          onValueChange={setFormat}
          options={FORMATS}
        />
      </Field>
    </DialogForm>
  );
}
