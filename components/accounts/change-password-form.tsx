"use client";

import type { ReactNode } from "react";
import { formErrors } from "@/components/form-errors";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { changePassword } from "./auth-requests";
import { PasswordInput } from "./password-input";

const LABELS = { current_password: "Current password", new_password: "New password" };

interface ChangePasswordFormProps {
  email: string;
  onChanged: () => void;
}

export function ChangePasswordForm({ email, onChanged }: ChangePasswordFormProps): ReactNode {
  const changing = useAction(changePassword, onChanged);
  const { fields: errors, general } = formErrors(changing.error, LABELS);

  return (
    <DialogForm
      submitLabel="Change password"
      onSubmit={(form) => changing.run(Object.fromEntries(new FormData(form)))}
      pending={changing.pending}
      method="post"
      fieldErrors={errors}
      error={general}
    >
      {/* Tells a password manager which account to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <Field label={LABELS.current_password} error={errors.current_password}>
        <PasswordInput name="current_password" autoComplete="current-password" />
      </Field>
      <Field label={LABELS.new_password} error={errors.new_password}>
        <PasswordInput name="new_password" autoComplete="new-password" />
      </Field>
    </DialogForm>
  );
}
