"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { formErrors } from "@/components/form-errors";
import { homeAddress } from "@/components/shell/own-project";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { useAction } from "@/components/use-action";
import type { InvitationOffer } from "@/lib/platform/access/member-views";
import { AccountForm } from "./account-form";
import { joinWithNewAccount } from "./auth-requests";
import { PasswordInput } from "./password-input";

const LABELS = { name: "Name", email: "Email", password: "Password" };

interface JoinFormProps {
  token: string;
  offer: InvitationOffer;
  shortestPassword: number;
}

export function JoinForm({ token, offer, shortestPassword }: JoinFormProps): ReactNode {
  const router = useRouter();
  const home = homeAddress({ id: offer.project_id, role: offer.role });
  const join = useAction(joinWithNewAccount, () => router.replace(home));
  const { fields, general } = formErrors(join.error, LABELS);
  return (
    <>
      <AccountForm
        submitLabel="Create account and join"
        pending={join.pending}
        onSubmit={(values) => join.run({ ...values, token })}
      >
        <Field label={LABELS.name} error={fields.name}>
          <Input name="name" autoComplete="name" autoFocus className="h-9" />
        </Field>
        <Field
          label={LABELS.email}
          error={fields.email}
          hint={offer.email && "The invitation is for this address."}
        >
          <Input
            name="email"
            type="email"
            autoComplete="username"
            className="h-9"
            defaultValue={offer.email ?? ""}
            readOnly={offer.email !== null}
          />
        </Field>
        <Field
          label={LABELS.password}
          error={fields.password}
          hint={!fields.password && `At least ${shortestPassword} characters.`}
        >
          <PasswordInput autoComplete="new-password" />
        </Field>
        {general && <Callout tone="danger">{general}</Callout>}
      </AccountForm>
      <p className="mt-4 text-center text-ink-muted">
        Have an account here?{" "}
        <Link
          href={`/sign-in?${new URLSearchParams({ next: `/invite/${token}` })}`}
          className="link"
        >
          Sign in to join
        </Link>
      </p>
    </>
  );
}
