"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useAction } from "@/components/use-action";
import { AccountForm } from "./account-form";
import { signIn } from "./auth-requests";
import { PasswordInput } from "./password-input";

export function SignInForm({ next }: { next: string }): ReactNode {
  const router = useRouter();
  const { run, pending, error } = useAction(signIn, () => router.replace(next));
  return (
    <AccountForm submitLabel="Sign in" pending={pending} onSubmit={run}>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" autoFocus className="h-9" />
      </Field>
      <Field label="Password">
        <PasswordInput autoComplete="current-password" />
      </Field>
      {error && <Callout tone="danger">{error.message}</Callout>}
    </AccountForm>
  );
}
