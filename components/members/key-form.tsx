"use client";

import { type ReactNode, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { once } from "@/components/idempotency";
import { Checkbox } from "@/components/ui/checkbox";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { Select, type SelectOption } from "@/components/ui/select";
import { useAction } from "@/components/use-action";
import type { Role } from "@/lib/platform/access/actor";
import type { NewKeyView } from "@/lib/platform/access/member-views";
import { createKeyAction } from "@/lib/server/actions/keys";
import { KeyLimitFields, type KeyLimits } from "./key-limits";

const LABELS = { name: "Name" };

const KEY_ROLES: SelectOption<Role>[] = [
  { value: "member", label: "Member", description: "Runs and chats with published workflows." },
  { value: "builder", label: "Builder", description: "Also edits, tests and publishes workflows." },
  {
    value: "admin",
    label: "Admin",
    description: "Also reads every run and all memory, and changes the project's settings.",
  },
];

interface KeyFormProps {
  projectId: string;
  onCreated: (key: NewKeyView) => void;
}

export function KeyForm({ projectId, onCreated }: KeyFormProps): ReactNode {
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("member");
  const [actAsUser, setActAsUser] = useState(false);
  const [limits, setLimits] = useState<KeyLimits>({});
  const creating = useAction(once("key", createKeyAction), onCreated);
  const { fields: errors, general } = formErrors(creating.error, LABELS);

  return (
    <DialogForm
      submitLabel="Create key"
      onSubmit={() => creating.run(projectId, { name, role, act_as_user: actAsUser, ...limits })}
      pending={creating.pending}
      fieldErrors={errors}
      error={general}
    >
      <InputField
        label={LABELS.name}
        required
        error={errors.name}
        hint="Say what will use it."
        placeholder="Intranet"
        value={name}
        onValueChange={setName}
      />
      <Field label="Role" hint={KEY_ROLES.find(({ value }) => value === role)?.description}>
        <Select value={role} onValueChange={setRole} options={KEY_ROLES} />
      </Field>
      <KeyLimitFields projectId={projectId} value={limits} onChange={setLimits} />
      <Field
        inline
        label="May act as a user"
        hint={
          <>
            For a server of yours that signs people in itself. It may send{" "}
            <code className="font-mono">user_id</code>,{" "}
            <code className="font-mono">user_groups</code> and{" "}
            <code className="font-mono">user_attributes</code>, so that each person has their own
            conversations and memory. Whoever holds the key can claim to be any of them.
          </>
        }
      >
        <Checkbox checked={actAsUser} onCheckedChange={setActAsUser} />
      </Field>
    </DialogForm>
  );
}
