import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentActor } from "@/app/session";
import { WaysIn } from "@/app/ways-in";
import { AccountScreen } from "@/components/accounts/account-screen";
import { SignInForm } from "@/components/accounts/sign-in-form";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { hasAccounts } from "@/lib/platform/access/accounts";
import { ownPath } from "@/lib/platform/access/own-path";
import { describeRefusal } from "@/lib/platform/access/sign-on-refusals";
import { settings } from "@/lib/platform/settings/settings";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown; error?: unknown }>;
}): Promise<ReactNode> {
  const query = await searchParams;
  const next = ownPath(query.next);
  if (await currentActor()) redirect(next);
  if (!(await hasAccounts())) redirect("/setup");
  const { oidc, passwords } = settings();
  return (
    <AccountScreen
      title="Sign in to Switchboard"
      description={
        oidc ? "Your first sign-in makes your account." : "Use your account on this instance."
      }
      footnote={passwords && <PasswordHelp />}
    >
      {oidc && typeof query.error === "string" && (
        <Callout tone="danger" className="mb-4">
          {describeRefusal(query.error)}
        </Callout>
      )}
      <WaysIn next={next}>
        <SignInForm next={next} />
      </WaysIn>
    </AccountScreen>
  );
}

function PasswordHelp(): ReactNode {
  const { oidc, mail } = settings();
  return (
    <>
      {!oidc && "No account? Ask an admin for an invitation link. "}
      {mail ? (
        <Link href="/forgot-password" className="link">
          Forgot your password?
        </Link>
      ) : (
        "Whoever runs this instance can reset a forgotten password."
      )}
    </>
  );
}
