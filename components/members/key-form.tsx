"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import type { ActionResult } from "@/components/api";
import { formErrors } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/checkbox";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select, type SelectOption } from "@/components/ui/select";
import { useAction } from "@/components/use-action";
import { useFocusOnProblem } from "@/components/use-focus-on-problem";
import type { Role } from "@/lib/platform/access/actor";
import type { NewKeyView } from "@/lib/platform/access/member-views";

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
  create: (body: unknown) => Promise<ActionResult<NewKeyView>>;
  onCreated: (key: NewKeyView) => void;
}

export function KeyForm({ create, onCreated }: KeyFormProps): ReactNode {
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("member");
  const [actAsUser, setActAsUser] = useState(false);
  const creating = useAction(create, onCreated);
  const { fields: errors, general } = formErrors(creating.error, LABELS);
  const form = useFocusOnProblem(Object.values(errors).join());

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    creating.run({ name, role, act_as_user: actAsUser });
  }

  return (
    <form ref={form} noValidate onSubmit={submit} className="flex flex-col gap-4">
      <Field label={LABELS.name} required error={errors.name} hint="Say what will use it.">
        <Input
          autoComplete="off"
          placeholder="Intranet"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <Field label="Role" hint={KEY_ROLES.find(({ value }) => value === role)?.description}>
        <Select value={role} onValueChange={setRole} options={KEY_ROLES} />
      </Field>
      <Field
        inline
        label="May act as a user"
        hint={
          <>
            For a server of yours that signs people in itself. It may send{" "}
            <code className="font-mono">user_id</code> and{" "}
            <code className="font-mono">user_attributes</code>, so that each person has their own
            conversations and memory. Whoever holds the key can claim to be any of them.
          </>
        }
      >
        <Checkbox checked={actAsUser} onCheckedChange={setActAsUser} />
      </Field>
      {general && <Callout tone="danger">{general}</Callout>}
      <DialogFooter className="mt-0">
        <DialogCancel />
        <Button type="submit" variant="primary" loading={creating.pending}>
          Create key
        </Button>
      </DialogFooter>
    </form>
  );
}
