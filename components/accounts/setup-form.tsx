"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { formErrors } from "@/components/form-errors";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useAction } from "@/components/use-action";
import { AccountForm } from "./account-form";
import { createFirstAccount } from "./auth-requests";
import { PasswordInput } from "./password-input";

const LABELS = { name: "Name", email: "Email", password: "Password" };

interface SetupFormProps {
  token: string | null;
  shortestPassword: number;
}

export function SetupForm({ token, shortestPassword }: SetupFormProps): ReactNode {
  const router = useRouter();
  const create = useAction(createFirstAccount, () => router.replace("/welcome"));
  const { fields, general } = formErrors(create.error, LABELS);
  const signInLink = create.error?.code === "already_set_up" && (
    <a href="/sign-in" className="link">
      Sign in
    </a>
  );
  return (
    <AccountForm
      submitLabel="Create account"
      pending={create.pending}
      onSubmit={(values) => create.run({ ...values, token })}
    >
      <Field label={LABELS.name} error={fields.name}>
        <Input name="name" autoComplete="name" autoFocus className="h-9" />
      </Field>
      <Field label={LABELS.email} error={fields.email}>
        <Input name="email" type="email" autoComplete="username" className="h-9" />
      </Field>
      <Field
        label={LABELS.password}
        error={fields.password}
        hint={!fields.password && `At least ${shortestPassword} characters.`}
      >
        <PasswordInput autoComplete="new-password" />
      </Field>
      {general && (
        <Callout tone="danger" action={signInLink}>
          {general}
        </Callout>
      )}
    </AccountForm>
  );
}
