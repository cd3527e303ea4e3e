"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { once } from "@/components/idempotency";
import { Initial } from "@/components/shell/initial";
import { homeAddress } from "@/components/shell/own-project";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useAction } from "@/components/use-action";
import type { UserActor } from "@/lib/platform/access/actor";
import type { InvitationOffer } from "@/lib/platform/access/member-views";
import { acceptInvitationAction } from "@/lib/server/actions/members";
import { AccountForm } from "./account-form";
import { signOut } from "./auth-requests";

interface AcceptFormProps {
  token: string;
  offer: InvitationOffer;
  user: UserActor;
}

/** An invitation, as somebody who is signed in meets it. */
export function AcceptForm({ token, offer, user }: AcceptFormProps): ReactNode {
  const router = useRouter();
  const joining = useAction(once("join", acceptInvitationAction), ({ project_id: id, role }) =>
    router.replace(homeAddress({ id, role })),
  );
  const leaving = useAction(signOut, () => window.location.reload());
  const error = joining.error ?? leaving.error;
  const isForAnother = offer.email !== null && offer.email !== user.email;
  const account = (
    <>
      <div className="flex items-center gap-3">
        <Initial name={user.name} className="size-9 rounded-full text-base" />
        <div className="min-w-0">
          <p className="truncate font-medium">Signed in as {user.name}</p>
          <p className="truncate text-xs text-ink-faint">{user.email}</p>
        </div>
      </div>
      {error && <Callout tone="danger">{error.message}</Callout>}
    </>
  );
  if (isForAnother) {
    return (
      <AccountForm submitLabel="Sign out" pending={leaving.pending} onSubmit={() => leaving.run()}>
        {account}
        <Callout tone="warning">
          This invitation is for {offer.email}. Sign out to join with that address.
        </Callout>
      </AccountForm>
    );
  }
  return (
    <>
      <AccountForm
        submitLabel="Join the project"
        pending={joining.pending}
        onSubmit={() => joining.run(token)}
      >
        {account}
      </AccountForm>
      <Button
        variant="ghost"
        className="mt-2 w-full"
        loading={leaving.pending}
        onClick={() => leaving.run()}
      >
        Use another account
      </Button>
    </>
  );
}
