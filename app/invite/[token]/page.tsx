import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentActor, listOwnProjects } from "@/app/session";
import { WaysIn } from "@/app/ways-in";
import { AcceptForm } from "@/components/accounts/accept-form";
import { AccountScreen } from "@/components/accounts/account-screen";
import { JoinForm } from "@/components/accounts/join-form";
import { ROLES } from "@/components/members/roles";
import { homeAddress, type OwnProject } from "@/components/shell/own-project";
import { ButtonLink } from "@/components/ui/link";
import { PASSWORD_LENGTH } from "@/lib/platform/access/accounts";
import { isAtLeast } from "@/lib/platform/access/authorize";
import { describeInvitation } from "@/lib/platform/access/join";

export const metadata: Metadata = { title: "Invitation", referrer: "strict-origin" };

interface InvitationPageProps {
  params: Promise<{ token: string }>;
}

export default async function InvitationPage({ params }: InvitationPageProps): Promise<ReactNode> {
  const { token } = await params;
  const [offer, user] = await Promise.all([describeInvitation(token), currentActor()]);
  if (!offer) return <NoLongerOpen isSignedIn={user !== null} />;
  const joined = user && (await listOwnProjects()).find(({ id }) => id === offer.project_id);
  if (joined && isAtLeast(joined.role, offer.role)) return <AlreadyIn project={joined} />;
  const { noun, invited } = ROLES[offer.role];
  return (
    <AccountScreen
      title={`Join ${offer.project_name}`}
      description={`You are invited as ${noun} by ${offer.invited_by}, to ${invited}.`}
    >
      {user ? (
        <AcceptForm token={token} offer={offer} user={user} />
      ) : (
        <WaysIn next={`/invite/${token}`}>
          <JoinForm token={token} offer={offer} shortestPassword={PASSWORD_LENGTH.min} />
        </WaysIn>
      )}
    </AccountScreen>
  );
}

function NoLongerOpen({ isSignedIn }: { isSignedIn: boolean }): ReactNode {
  return (
    <AccountScreen
      title="This invitation is no longer open"
      description="It was used or withdrawn, or it has expired."
    >
      <p className="text-ink-muted">
        If you have joined already, you need no link. If not, check that you opened the whole of it,
        or ask whoever invited you for a new one.
      </p>
      <ButtonLink
        variant="primary"
        size="lg"
        className="mt-5 w-full"
        href={isSignedIn ? "/" : "/sign-in"}
      >
        {isSignedIn ? "Go to your projects" : "Sign in"}
      </ButtonLink>
    </AccountScreen>
  );
}

function AlreadyIn({ project }: { project: OwnProject }): ReactNode {
  return (
    <AccountScreen
      title={`You are in ${project.name} already`}
      description={`You are ${ROLES[project.role].noun} there.`}
    >
      <p className="text-ink-muted">
        The link is not used up: the person that it is for can still use it.
      </p>
      <ButtonLink variant="primary" size="lg" className="mt-5 w-full" href={homeAddress(project)}>
        Open the project
      </ButtonLink>
    </AccountScreen>
  );
}
