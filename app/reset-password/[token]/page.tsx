import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { AccountScreen } from "@/components/accounts/account-screen";
import { ResetPasswordForm } from "@/components/accounts/reset-password-form";
import { ButtonLink } from "@/components/ui/link";
import { holderOfResetLink } from "@/lib/platform/access/password-reset";
import { settings } from "@/lib/platform/settings/settings";

export const metadata: Metadata = { title: "New password", referrer: "strict-origin" };

interface ResetPasswordPageProps {
  params: Promise<{ token: string }>;
}

export default async function ResetPasswordPage({
  params,
}: ResetPasswordPageProps): Promise<ReactNode> {
  const { token } = await params;
  if (!settings().passwords) redirect("/sign-in");
  const user = await holderOfResetLink(token);
  if (!user) {
    return (
      <AccountScreen
        title="This link no longer works"
        description="It was used, or it has expired."
      >
        <ButtonLink variant="primary" size="lg" className="w-full" href="/forgot-password">
          Ask for a new one
        </ButtonLink>
      </AccountScreen>
    );
  }
  return (
    <AccountScreen
      title="Choose a new password"
      description={`${user.email} will be signed out everywhere else.`}
    >
      <ResetPasswordForm token={token} email={user.email} />
    </AccountScreen>
  );
}
