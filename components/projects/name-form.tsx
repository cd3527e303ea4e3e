"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import type { ActionResult } from "@/components/api";
import { formErrors } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useAction } from "@/components/use-action";

interface NameFormProps<Named> {
  initialName?: string;
  placeholder?: string;
  submitLabel: string;
  save: (name: string) => Promise<ActionResult<Named>>;
  onSaved: (named: Named) => void;
}

export function NameForm<Named>({
  initialName = "",
  placeholder,
  submitLabel,
  save,
  onSaved,
}: NameFormProps<Named>): ReactNode {
  const [name, setName] = useState(initialName);
  const saving = useAction(save, onSaved);
  const { fields, general } = formErrors(saving.error, { name: "Name" });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    saving.run(name);
  }

  return (
    <form onSubmit={submit}>
      <Field label="Name" error={fields.name ?? general}>
        <Input
          autoComplete="off"
          placeholder={placeholder}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <DialogFooter>
        <DialogCancel />
        <Button type="submit" variant="primary" loading={saving.pending}>
          {submitLabel}
        </Button>
      </DialogFooter>
    </form>
  );
}
