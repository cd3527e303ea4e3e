"use client";

import { useState, type ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useAction } from "@/components/use-action";
import { AccountForm } from "./account-form";
import { requestPasswordReset } from "./auth-requests";

export function ForgotPasswordForm(): ReactNode {
  const [isSent, setSent] = useState(false);
  const { run, pending, error } = useAction(requestPasswordReset, () => setSent(true));
  if (isSent) {
    return (
      <p role="status" className="text-ink-muted">
        If an account has that email, a link is on its way. It works once, within an hour.
      </p>
    );
  }
  return (
    <AccountForm submitLabel="Send the link" pending={pending} onSubmit={run}>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" autoFocus className="h-9" />
      </Field>
      {error && <Callout tone="danger">{error.problems?.[0]?.message ?? error.message}</Callout>}
    </AccountForm>
  );
}
