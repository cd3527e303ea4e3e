"use client";

import { type ReactNode, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { once } from "@/components/idempotency";
import { Callout } from "@/components/ui/callout";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Switch } from "@/components/ui/switch";
import { Textarea } from "@/components/ui/textarea";
import { useAction } from "@/components/use-action";
import { CREDENTIAL_TYPES, isSecretField } from "@/lib/platform/egress/credential-schema";
import type { CredentialView } from "@/lib/projects/settings-views";
import { createCredentialAction, updateCredentialAction } from "@/lib/server/actions/credentials";
import {
  bodyOf,
  CREDENTIAL_LABELS,
  type CredentialField,
  type CredentialValues,
  type FieldLook,
  isDatabase,
  keepsSecrets,
  originsOf,
  takesOrigins,
  TYPE_LOOKS,
  valuesOf,
} from "./credential-values";

const TYPE_OPTIONS = CREDENTIAL_TYPES.map((value) => {
  const { label, description } = TYPE_LOOKS[value];
  return { value, label, description };
});

interface CredentialFormProps {
  /** Null for a new one. */
  credential: CredentialView | null;
  projectId: string;
  onSaved: (credential: CredentialView) => void;
}

interface FormState {
  values: CredentialValues;
  errors: Partial<Record<CredentialField, string>>;
  secretsKept: boolean;
  change: (changes: Partial<CredentialValues>) => void;
}

export function CredentialForm({ credential, projectId, onSaved }: CredentialFormProps): ReactNode {
  const [values, setValues] = useState(() => valuesOf(credential));
  const saving = useAction(
    (body: unknown) =>
      credential
        ? updateCredentialAction(credential.id, body)
        : once("credential", createCredentialAction)(projectId, body),
    onSaved,
  );
  const { fields: errors, general } = formErrors(saving.error, CREDENTIAL_LABELS);
  const state: FormState = {
    values,
    errors,
    secretsKept: keepsSecrets(values, credential),
    change: (changes) => setValues({ ...values, ...changes }),
  };
  const renamed = credential !== null && values.name?.trim() !== credential.name;

  return (
    <DialogForm
      submitLabel="Save credential"
      onSubmit={() => saving.run(bodyOf(values, credential))}
      pending={saving.pending}
      fieldErrors={errors}
      error={general}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          state={state}
          field="name"
          placeholder="Orders API"
          hint={renamed ? "Nodes that use the old name will need the new one." : undefined}
        />
        <Field label="Type">
          <Select
            value={values.type}
            onValueChange={(type) => state.change({ type })}
            options={TYPE_OPTIONS}
          />
        </Field>
        {takesOrigins(values.type) && <OriginsField state={state} />}
        {TYPE_LOOKS[values.type].fields.map((look) => (
          <TextField key={look.field} state={state} {...look} />
        ))}
        {isDatabase(values.type) && (
          <Field
            inline
            label="Read-only"
            className="sm:col-span-2"
            hint="The database refuses every write that a workflow tries."
          >
            <Switch
              checked={values.read_only}
              onCheckedChange={(read_only) => state.change({ read_only })}
            />
          </Field>
        )}
      </div>
      {credential?.type === values.type && !state.secretsKept && (
        <Callout tone="warning">
          The saved secret is not sent to a new address. Enter it again.
        </Callout>
      )}
    </DialogForm>
  );
}

function OriginsField({ state: { values, errors, change } }: { state: FormState }): ReactNode {
  const origins = originsOf(values);
  // The server counts a list's items from 0.
  const error = errors.origins?.replace(
    /^origins\.(\d+)/,
    (_, index) => `Line ${Number(index) + 1}`,
  );
  return (
    <Field
      label={CREDENTIAL_LABELS.origins}
      required
      className="sm:col-span-2"
      error={error}
      hint="One on each line. The credential is sent to these and nowhere else."
    >
      <Textarea
        className="min-h-14"
        inputMode="url"
        spellCheck={false}
        placeholder="https://api.example.com"
        value={values.origins}
        onChange={(event) => change({ origins: event.target.value })}
        onBlur={() => change({ origins: origins.join("\n") })}
      />
    </Field>
  );
}

function TextField({
  state,
  field,
  optional,
  wide,
  placeholder,
  hint,
}: FieldLook & { state: FormState }): ReactNode {
  const kept = state.secretsKept && isSecretField(field);
  const masked = isSecretField(field) && field !== "username";
  return (
    <InputField
      label={CREDENTIAL_LABELS[field]}
      required={!optional && !kept}
      className={wide ? "sm:col-span-2" : undefined}
      error={state.errors[field]}
      hint={hint}
      type={masked ? "password" : "text"}
      autoComplete={masked ? "new-password" : "off"}
      spellCheck={false}
      placeholder={kept ? "Saved. Type to replace it" : placeholder}
      value={state.values[field] ?? ""}
      onValueChange={(text) => state.change({ [field]: text })}
    />
  );
}
