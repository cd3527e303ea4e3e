"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import type { ActionResult } from "@/components/api";
import { formErrors } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import { useAction } from "@/components/use-action";
import { useFocusOnProblem } from "@/components/use-focus-on-problem";
import { CREDENTIAL_TYPES, isSecretField } from "@/lib/platform/egress/credential-schema";
import type { CredentialView } from "@/lib/projects/settings-views";
import {
  bodyOf,
  CREDENTIAL_LABELS,
  type CredentialField,
  type CredentialValues,
  type FieldLook,
  keepsSecrets,
  originsOf,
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
  save: (body: unknown) => Promise<ActionResult<CredentialView>>;
  onSaved: (credential: CredentialView) => void;
}

interface FormState {
  values: CredentialValues;
  errors: Partial<Record<CredentialField, string>>;
  secretsKept: boolean;
  change: (changes: Partial<CredentialValues>) => void;
}

export function CredentialForm({ credential, save, onSaved }: CredentialFormProps): ReactNode {
  const [values, setValues] = useState(() => valuesOf(credential));
  const saving = useAction(save, onSaved);
  const { fields: errors, general } = formErrors(saving.error, CREDENTIAL_LABELS);
  const form = useFocusOnProblem(Object.values(errors).join());
  const state: FormState = {
    values,
    errors,
    secretsKept: keepsSecrets(values, credential),
    change: (changes) => setValues({ ...values, ...changes }),
  };
  const renamed = credential !== null && values.name?.trim() !== credential.name;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    saving.run(bodyOf(values, credential));
  }

  return (
    <form ref={form} noValidate onSubmit={submit} className="flex flex-col gap-4">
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
        {values.type !== "signing_secret" && <OriginsField state={state} />}
        {TYPE_LOOKS[values.type].fields.map((look) => (
          <TextField key={look.field} state={state} {...look} />
        ))}
      </div>
      {credential?.type === values.type && !state.secretsKept && (
        <Callout tone="warning">
          The saved secret is not sent to a new address. Enter it again.
        </Callout>
      )}
      {general && <Callout tone="danger">{general}</Callout>}
      <DialogFooter className="mt-0">
        <DialogCancel />
        <Button type="submit" variant="primary" loading={saving.pending}>
          Save credential
        </Button>
      </DialogFooter>
    </form>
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
    <Field
      label={CREDENTIAL_LABELS[field]}
      required={!optional && !kept}
      className={wide ? "sm:col-span-2" : undefined}
      error={state.errors[field]}
      hint={hint}
    >
      <Input
        type={masked ? "password" : "text"}
        autoComplete={masked ? "new-password" : "off"}
        spellCheck={false}
        placeholder={kept ? "Saved. Type to replace it" : placeholder}
        value={state.values[field] ?? ""}
        onChange={(event) => state.change({ [field]: event.target.value })}
      />
    </Field>
  );
}
