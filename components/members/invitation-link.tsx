import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import type { NewInvitationView } from "@/lib/platform/access/member-views";
import { ROLES } from "./roles";
import { ShownOnce } from "./shown-once";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export function InvitationLink({ invitation }: { invitation: NewInvitationView }): ReactNode {
  const { url, email, role, mail } = invitation;
  return (
    <ShownOnce
      label="Invitation link"
      secret={url}
      hint={`It works once, and lets ${email ?? "whoever opens it"} join as ${ROLES[role].noun}.`}
    >
      {mail?.sent && <Callout tone="success">The link has been mailed to {email}.</Callout>}
      {mail?.error && (
        <Callout tone="warning">
          It could not be mailed, so pass it on yourself. {mail.error}
        </Callout>
      )}
      {LOOPBACK.test(new URL(url).hostname) && (
        <Callout>
          This address opens only on the machine where Switchboard runs. To invite people elsewhere,
          set <code className="font-mono text-xs">SWITCHBOARD_URL</code> to one that they can reach.
        </Callout>
      )}
    </ShownOnce>
  );
}
