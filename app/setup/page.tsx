import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { AccountScreen } from "@/components/accounts/account-screen";
import { SetupForm } from "@/components/accounts/setup-form";
import { hasAccounts, PASSWORD_LENGTH } from "@/lib/platform/access/accounts";
import { maySetUp } from "@/lib/platform/access/first-visit";
import { settings } from "@/lib/platform/settings/settings";

export const metadata: Metadata = { title: "Set up", referrer: "strict-origin" };

interface SetupPageProps {
  searchParams: Promise<{ token?: string | string[] }>;
}

export default async function SetupPage({ searchParams }: SetupPageProps): Promise<ReactNode> {
  const { token } = await searchParams;
  if (await hasAccounts()) redirect("/sign-in");
  if (!maySetUp(await headers(), token)) return <LinkNeeded hadToken={token !== undefined} />;
  return (
    <AccountScreen
      title="Welcome to Switchboard"
      description="Create the admin account for this instance. An example project is ready to try."
      footnote={
        settings().oidc
          ? "Give the email that your sign-in provider knows you by: single sign-on then opens this account."
          : "The account is kept in this instance's own database. No email is sent."
      }
    >
      <SetupForm
        token={typeof token === "string" ? token : null}
        shortestPassword={PASSWORD_LENGTH.min}
      />
    </AccountScreen>
  );
}

function LinkNeeded({ hadToken }: { hadToken: boolean }): ReactNode {
  return (
    <AccountScreen
      title={hadToken ? "That set-up link is not right" : "Open the set-up link"}
      description="The first account becomes the admin, so only whoever started Switchboard may make it."
    >
      <p className="text-ink-muted">
        Switchboard printed a one-time link when it started. Find it in the terminal or the
        server&apos;s log, and open the whole of it:
      </p>
      <p className="mt-3 rounded-md border bg-subtle px-3 py-2 font-mono text-xs">
        …/setup?token=…
      </p>
    </AccountScreen>
  );
}
