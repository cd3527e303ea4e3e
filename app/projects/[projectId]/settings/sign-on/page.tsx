import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { SignOnSettings } from "@/components/members/sign-on-settings";
import { redirectAddress } from "@/lib/platform/access/oidc-routes";
import { settings } from "@/lib/platform/settings/settings";
import { getSignOnRules } from "@/lib/projects/sign-on";

export const metadata: Metadata = { title: "Single sign-on" };

export default async function SignOnPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  const saved = await orNotFound(getSignOnRules(actor, projectId));
  return (
    <SignOnSettings
      projectId={projectId}
      saved={saved}
      issuer={settings().oidc?.issuer ?? null}
      redirectAddress={redirectAddress()}
    />
  );
}
