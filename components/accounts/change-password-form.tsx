"use client";

import type { ReactNode, SubmitEvent } from "react";
import { formErrors } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { useFocusOnProblem } from "@/components/use-focus-on-problem";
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
  const form = useFocusOnProblem(Object.values(errors).join());

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    changing.run(Object.fromEntries(new FormData(event.currentTarget)));
  }

  return (
    <form ref={form} method="post" noValidate onSubmit={submit} className="flex flex-col gap-4">
      {/* Tells a password manager which account to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <Field label={LABELS.current_password} error={errors.current_password}>
        <PasswordInput name="current_password" autoComplete="current-password" />
      </Field>
      <Field label={LABELS.new_password} error={errors.new_password}>
        <PasswordInput name="new_password" autoComplete="new-password" />
      </Field>
      {general && <Callout tone="danger">{general}</Callout>}
      <DialogFooter className="mt-0">
        <DialogCancel />
        <Button type="submit" variant="primary" loading={changing.pending}>
          Change password
        </Button>
      </DialogFooter>
    </form>
  );
}
