"use client";

import { type ReactNode, useState } from "react";
import type { ActionResult } from "@/components/api";
import { formErrors } from "@/components/form-errors";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { NamesInput } from "@/components/ui/names-input";
import { Select } from "@/components/ui/select";
import { useAction } from "@/components/use-action";
import type { Role } from "@/lib/platform/access/actor";
import type { MemberView } from "@/lib/platform/access/member-views";
import { AttributeFields } from "./attribute-fields";
import { readRows, type RowProblem, toRows } from "./attribute-rows";
import { ROLE_OPTIONS, ROLES } from "./roles";

const LABELS = { email: "Email", groups: "Groups" };

interface MembershipFormProps<Saved> {
  /** Null for an invitation. Of a member, only groups and attributes are asked for. */
  member: MemberView | null;
  knownGroups: string[];
  save: (body: unknown) => Promise<ActionResult<Saved>>;
  onSaved: (saved: Saved) => void;
}

export function MembershipForm<Saved>(props: MembershipFormProps<Saved>): ReactNode {
  const { member, knownGroups, save, onSaved } = props;
  const [email, setEmail] = useState("");
  const [role, setRole] = useState<Role>("member");
  const [groups, setGroups] = useState(member?.groups ?? []);
  const [rows, setRows] = useState(() => toRows(member?.attributes ?? {}));
  const [problem, setProblem] = useState<RowProblem | null>(null);
  const saving = useAction(save, onSaved);
  const { fields: errors, general } = formErrors(saving.error, LABELS);

  function submit(): void {
    const read = readRows(rows);
    setProblem(read.problem ?? null);
    if (read.problem) return;
    const { attributes } = read;
    saving.run(
      member
        ? { groups, attributes }
        : { role, groups, attributes, email: email.trim() || undefined },
    );
  }

  return (
    <DialogForm
      submitLabel={member ? "Save" : "Create link"}
      onSubmit={submit}
      pending={saving.pending}
      fieldErrors={problem ? { attributes: problem.message } : errors}
      error={general}
    >
      {!member && (
        <>
          <InputField
            label={LABELS.email}
            error={errors.email}
            hint="Optional. With one, the link works only for an account with that address."
            type="email"
            placeholder="name@example.com"
            value={email}
            onValueChange={setEmail}
          />
          <Field label="Role" hint={ROLES[role].may}>
            <Select value={role} onValueChange={setRole} options={ROLE_OPTIONS} />
          </Field>
        </>
      )}
      <Field
        label={LABELS.groups}
        error={errors.groups}
        hint="With commas between. A workflow can be kept to some groups."
      >
        <NamesInput value={groups} onChange={setGroups} known={knownGroups} />
      </Field>
      <AttributeFields rows={rows} onChange={setRows} problem={problem} />
    </DialogForm>
  );
}
