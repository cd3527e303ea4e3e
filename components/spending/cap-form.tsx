import { type ReactNode, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { Select, type SelectOption } from "@/components/ui/select";
import { useAction } from "@/components/use-action";
import type { Cap, CapScope } from "@/lib/projects/spending/views";
import { setCapAction } from "@/lib/server/actions/spending";

export type Subjects = Partial<Record<CapScope, SelectOption[]>>;

const SCOPES: SelectOption<CapScope>[] = [
  { value: "project", label: "The whole project" },
  { value: "each_user", label: "Each user" },
  { value: "member", label: "One member" },
  { value: "external", label: "One external user" },
  { value: "key", label: "One API key" },
];

const SUBJECTS: Partial<Record<CapScope, string>> = {
  member: "Member",
  external: "User id",
  key: "Key",
};

interface CapFormProps {
  projectId: string;
  /** Null for a new one. */
  cap: Cap | null;
  subjects: Subjects;
  onSaved: (saved: { name: string }) => void;
}

export function CapForm({ projectId, cap, subjects, onSaved }: CapFormProps): ReactNode {
  const [scope, setScope] = useState(cap?.scope ?? "project");
  const [subject, setSubject] = useState(cap?.subject ?? "");
  const [amount, setAmount] = useState(String(cap?.amount ?? ""));
  const saving = useAction(setCapAction, onSaved);
  const labels = { subject: SUBJECTS[scope] ?? "", amount: "Most in a month ($)" };
  const { fields: errors, general } = formErrors(saving.error, labels);
  const options = subjects[scope];

  function choose(chosen: CapScope): void {
    setScope(chosen);
    setSubject("");
  }

  function save(): void {
    const given = amount === "" ? undefined : Number(amount);
    saving.run(projectId, { scope, subject: subject || null, amount: given });
  }

  return (
    <DialogForm
      submitLabel="Save cap"
      onSubmit={save}
      pending={saving.pending}
      fieldErrors={errors}
      error={general}
    >
      {!cap && (
        <Field label="For">
          <Select options={SCOPES} value={scope} onValueChange={choose} />
        </Field>
      )}
      {!cap && options && (
        <Field label={labels.subject} required error={errors.subject}>
          <Select options={options} value={subject} onValueChange={setSubject} />
        </Field>
      )}
      {!cap && scope === "external" && (
        <InputField
          label={labels.subject}
          required
          error={errors.subject}
          value={subject}
          onValueChange={setSubject}
        />
      )}
      <InputField
        label={labels.amount}
        required
        type="number"
        step="any"
        error={errors.amount}
        value={amount}
        onValueChange={setAmount}
      />
    </DialogForm>
  );
}
