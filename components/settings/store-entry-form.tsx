import { type ReactNode, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { once } from "@/components/idempotency";
import { DialogForm } from "@/components/ui/dialog-form";
import { InputField } from "@/components/ui/input";
import { useAction } from "@/components/use-action";
import type { StoreEntryView } from "@/lib/projects/store-schema";
import { createStoreEntryAction, setStoreEntryAction } from "@/lib/server/actions/store";
import { useValueField } from "./use-value-field";

const LABELS = { key: "Key", value: "Value" };

interface StoreEntryFormProps {
  projectId: string;
  /** Null for a new one. */
  entry: StoreEntryView | null;
  onSaved: () => void;
}

export function StoreEntryForm({ projectId, entry, onSaved }: StoreEntryFormProps): ReactNode {
  const [key, setKey] = useState("");
  const value = useValueField(entry ? entry.value : "");
  const save = entry ? setStoreEntryAction : once("store", createStoreEntryAction);
  const saving = useAction(save, onSaved);
  const { fields, general } = formErrors(saving.error, LABELS);
  return (
    <DialogForm
      submitLabel="Save key"
      onSubmit={() => saving.run(projectId, entry?.key ?? key.trim(), value.json)}
      pending={saving.pending}
      fieldErrors={fields}
      error={general}
    >
      {!entry && (
        <InputField
          label={LABELS.key}
          required
          error={fields.key}
          spellCheck={false}
          value={key}
          onValueChange={setKey}
        />
      )}
      {value.field(fields.value)}
    </DialogForm>
  );
}
