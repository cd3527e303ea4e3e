"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { homeAddress } from "@/components/shell/own-project";
import { Link } from "@/components/ui/link";
import { useAction } from "@/components/use-action";
import type { InvitationOffer } from "@/lib/platform/access/member-views";
import { AccountForm } from "./account-form";
import { joinWithNewAccount } from "./auth-requests";
import { NewAccountFields } from "./new-account-fields";

interface JoinFormProps {
  token: string;
  offer: InvitationOffer;
  shortestPassword: number;
}

export function JoinForm({ token, offer, shortestPassword }: JoinFormProps): ReactNode {
  const router = useRouter();
  const home = homeAddress({ id: offer.project_id, role: offer.role });
  const join = useAction(joinWithNewAccount, () => router.replace(home));
  return (
    <>
      <AccountForm
        submitLabel="Create account and join"
        pending={join.pending}
        onSubmit={(values) => join.run({ ...values, token })}
      >
        <NewAccountFields
          error={join.error}
          email={offer.email}
          shortestPassword={shortestPassword}
        />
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
