"use client";

import { Link2, Mail } from "lucide-react";
import { type ReactNode, useTransition } from "react";
import { reportAction } from "@/components/report-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { RelativeTime } from "@/components/ui/time";
import { useNow } from "@/components/ui/use-now";
import type { InvitationView } from "@/lib/platform/access/member-views";
import { revokeInvitationAction } from "@/lib/server/actions/members";
import { ROLES } from "./roles";

export function InvitationList({ invitations }: { invitations: InvitationView[] }): ReactNode {
  if (invitations.length === 0) return null;
  return (
    <section className="mt-8">
      <h2 id="open-invitations" className="mb-2 font-medium">
        Open invitations
      </h2>
      <ul aria-labelledby="open-invitations" className="divide-y card">
        {invitations.map((invitation) => (
          <InvitationRow key={invitation.id} invitation={invitation} />
        ))}
      </ul>
    </section>
  );
}

function InvitationRow({ invitation }: { invitation: InvitationView }): ReactNode {
  const [pending, startTransition] = useTransition();
  const Icon = invitation.email ? Mail : Link2;
  const whom = invitation.email ?? "Whoever has the link";
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <span className="flex size-8 shrink-0 items-center justify-center rounded-full border border-dashed border-line-strong text-ink-faint max-sm:hidden">
        <Icon aria-hidden className="size-3.5" />
      </span>
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2">
          <span className="truncate font-medium">{whom}</span>
          <Badge>{ROLES[invitation.role].label}</Badge>
          <span className="truncate text-xs text-ink-muted">{invitation.groups.join(", ")}</span>
        </p>
        <p className="text-xs wrap-anywhere text-ink-faint">
          Invited by {invitation.created_by}, <RelativeTime time={invitation.created_at} />
          <Expiry time={invitation.expires_at} />
        </p>
      </div>
      <Button
        size="sm"
        aria-label={`Withdraw the invitation: ${whom}`}
        loading={pending}
        onClick={() =>
          startTransition(() =>
            reportAction(revokeInvitationAction(invitation.id), "The link no longer works."),
          )
        }
      >
        Withdraw
      </Button>
    </li>
  );
}

/** Drawn in the browser alone, which knows the time zone. */
function Expiry({ time }: { time: string }): ReactNode {
  const now = useNow("slow");
  if (now === null) return null;
  const date = new Date(time);
  if (date.getTime() <= now) return " · expired";
  return ` · works until ${date.toLocaleDateString("en", { dateStyle: "medium" })}`;
}
