"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { homeAddress } from "@/components/shell/own-project";
import { useOwnRole } from "@/components/shell/own-role";
import { PageNotFound } from "@/components/shell/page-not-found";

const REASONS = {
  member:
    "This page does not exist, or is not open to a member. An admin of the project can change your role.",
  builder:
    "This page does not exist, or is not open to a builder. Other people's runs, members and keys are for the project's admins.",
  admin: "This page does not exist, or what it showed was deleted.",
};

export default function NotFoundInProject(): ReactNode {
  const { projectId } = useParams<{ projectId: string }>();
  const role = useOwnRole();
  return (
    <PageNotFound
      reason={REASONS[role]}
      href={homeAddress({ id: projectId, role })}
      label={role === "member" ? "Go to chat" : "Go to the workflows"}
    />
  );
}
