import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { AccountScreen } from "@/components/accounts/account-screen";
import { ForgotPasswordForm } from "@/components/accounts/forgot-password-form";
import { Link } from "@/components/ui/link";
import { settings } from "@/lib/platform/settings/settings";

export const metadata: Metadata = { title: "Forgotten password" };

export default async function ForgotPasswordPage(): Promise<ReactNode> {
  await connection();
  if (!settings().mail || !settings().passwords) redirect("/sign-in");
  return (
    <AccountScreen
      title="Reset your password"
      description="Switchboard mails you a link with which to choose a new one."
      footnote={
        <Link href="/sign-in" className="link">
          Back to sign in
        </Link>
      }
    >
      <ForgotPasswordForm />
    </AccountScreen>
  );
}
