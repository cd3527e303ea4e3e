"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { formErrors } from "@/components/form-errors";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { AccountForm } from "./account-form";
import { resetPassword } from "./auth-requests";
import { PasswordInput } from "./password-input";

const LABELS = { password: "New password" };

export function ResetPasswordForm({ token, email }: { token: string; email: string }): ReactNode {
  const router = useRouter();
  const { run, pending, error } = useAction(resetPassword, () => router.replace("/"));
  const { fields: errors, general } = formErrors(error, LABELS);
  return (
    <AccountForm
      submitLabel="Set password"
      pending={pending}
      onSubmit={(fields) => run({ ...fields, token })}
    >
      {/* Tells a password manager which account to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <Field label={LABELS.password} error={errors.password}>
        <PasswordInput autoComplete="new-password" />
      </Field>
      {general && <Callout tone="danger">{general}</Callout>}
    </AccountForm>
  );
}
