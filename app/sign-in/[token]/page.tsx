import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AccountScreen } from "@/components/accounts/account-screen";
import { SignInLinkForm } from "@/components/accounts/sign-in-link-form";

export const metadata: Metadata = { title: "Sign in", referrer: "strict-origin" };

interface SignInLinkPageProps {
  params: Promise<{ token: string }>;
}

/** It waits for a press, so that a preview of the link does not use it up. */
export default async function SignInLinkPage({ params }: SignInLinkPageProps): Promise<ReactNode> {
  return (
    <AccountScreen
      title="Sign in with this link"
      description="It was made on the command line, and works once."
    >
      <SignInLinkForm token={(await params).token} />
    </AccountScreen>
  );
}
