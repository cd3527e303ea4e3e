import type { ReactNode } from "react";
import type { ActionError } from "@/components/api";
import { formErrors } from "@/components/form-errors";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { PasswordInput } from "./password-input";

const LABELS = { name: "Name", email: "Email", password: "Password" };

interface NewAccountFieldsProps {
  error: ActionError | null;
  shortestPassword: number;
  /** The only address that an invitation takes. */
  email?: string | null;
}

export function NewAccountFields({
  error,
  shortestPassword,
  email,
}: NewAccountFieldsProps): ReactNode {
  const { fields, general } = formErrors(error, LABELS);
  const signInLink = error?.code === "already_set_up" && (
    <a href="/sign-in" className="link">
      Sign in
    </a>
  );
  return (
    <>
      <Field label={LABELS.name} error={fields.name}>
        <Input name="name" autoComplete="name" autoFocus className="h-9" />
      </Field>
      <Field
        label={LABELS.email}
        error={fields.email}
        hint={email && "The invitation is for this address."}
      >
        <Input
          name="email"
          type="email"
          autoComplete="username"
          className="h-9"
          defaultValue={email ?? ""}
          readOnly={Boolean(email)}
        />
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
    </>
  );
}
