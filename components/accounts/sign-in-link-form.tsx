"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { useAction } from "@/components/use-action";
import { AccountForm } from "./account-form";
import { signInByLink } from "./auth-requests";

export function SignInLinkForm({ token }: { token: string }): ReactNode {
  const router = useRouter();
  const { run, pending, error } = useAction(signInByLink, () => router.replace("/"));
  return (
    <AccountForm submitLabel="Sign in" pending={pending} onSubmit={() => run({ token })}>
      {error && <Callout tone="danger">{error.message}</Callout>}
    </AccountForm>
  );
}
