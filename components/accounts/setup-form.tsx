"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useAction } from "@/components/use-action";
import { AccountForm } from "./account-form";
import { createFirstAccount } from "./auth-requests";
import { NewAccountFields } from "./new-account-fields";

interface SetupFormProps {
  token: string | null;
  shortestPassword: number;
}

export function SetupForm({ token, shortestPassword }: SetupFormProps): ReactNode {
  const router = useRouter();
  const create = useAction(createFirstAccount, () => router.replace("/welcome"));
  return (
    <AccountForm
      submitLabel="Create account"
      pending={create.pending}
      onSubmit={(values) => create.run({ ...values, token })}
    >
      <NewAccountFields error={create.error} shortestPassword={shortestPassword} />
    </AccountForm>
  );
}
