"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import type { ActionResult } from "@/components/api";
import { formErrors } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Textarea } from "@/components/ui/textarea";
import { useAction } from "@/components/use-action";
import { useFocusOnProblem } from "@/components/use-focus-on-problem";
import type { Variable } from "@/lib/projects/settings-views";
import { variableNameSchema } from "@/lib/projects/variables-schema";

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
  save: (name: string, json: string) => Promise<ActionResult<void>>;
  onSaved: (name: string) => void;
}

export function referenceTo(name: string): string {
  return `{{ vars.${name} }}`;
}

export function VariableForm({ variable, save, onSaved }: VariableFormProps): ReactNode {
  const saved = variable ? variable.value : "";
  const [typedName, setTypedName] = useState(variable?.name ?? "");
  const [format, setFormat] = useState<"text" | "json">(
    typeof saved === "string" ? "text" : "json",
  );
  const [text, setText] = useState(
    typeof saved === "string" ? saved : JSON.stringify(saved, null, 2),
  );
  const name = typedName.trim();
  const saving = useAction(save, () => onSaved(name));
  const { fields: errors, general } = formErrors(saving.error, LABELS);
  const form = useFocusOnProblem(Object.values(errors).join());

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    saving.run(name, format === "text" ? JSON.stringify(text) : text);
  }

  return (
    <form ref={form} noValidate onSubmit={submit} className="flex flex-col gap-4">
      {!variable && (
        <Field
          label={LABELS.name}
          required
          error={errors.name}
          hint={`Nodes read it as ${referenceTo(variableNameSchema.safeParse(name).data ?? "name")}`}
        >
          <Input
            autoComplete="off"
            spellCheck={false}
            placeholder="api_base"
            value={typedName}
            onChange={(event) => setTypedName(event.target.value)}
          />
        </Field>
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
      {general && <Callout tone="danger">{general}</Callout>}
      <DialogFooter className="mt-0">
        <DialogCancel />
        <Button type="submit" variant="primary" loading={saving.pending}>
          Save variable
        </Button>
      </DialogFooter>
    </form>
  );
}
