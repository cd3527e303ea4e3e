import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentActor, ownPath } from "@/app/session";
import { AccountScreen } from "@/components/accounts/account-screen";
import { SignInForm } from "@/components/accounts/sign-in-form";
import { Link } from "@/components/ui/link";
import { hasAccounts } from "@/lib/platform/access/accounts";
import { settings } from "@/lib/platform/settings/settings";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown }>;
}): Promise<ReactNode> {
  const next = ownPath((await searchParams).next);
  if (await currentActor()) redirect(next);
  if (!(await hasAccounts())) redirect("/setup");
  return (
    <AccountScreen
      title="Sign in to Switchboard"
      description="Use your account on this instance."
      footnote={
        <>
          No account? Ask an admin for an invitation link.{" "}
          {settings().mail ? (
            <Link href="/forgot-password" className="link">
              Forgot your password?
            </Link>
          ) : (
            "Whoever runs this instance can reset a forgotten password."
          )}
        </>
      }
    >
      <SignInForm next={next} />
    </AccountScreen>
  );
}
