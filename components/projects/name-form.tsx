"use client";

import { type ReactNode, useState } from "react";
import type { ActionResult } from "@/components/api";
import { formErrors } from "@/components/form-errors";
import { DialogForm } from "@/components/ui/dialog-form";
import { InputField } from "@/components/ui/input";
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

  return (
    <DialogForm
      submitLabel={submitLabel}
      onSubmit={() => saving.run(name)}
      pending={saving.pending}
    >
      <InputField
        label="Name"
        error={fields.name ?? general}
        placeholder={placeholder}
        value={name}
        onValueChange={setName}
      />
    </DialogForm>
  );
}
