"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { PageNotFound } from "@/components/shell/page-not-found";

export default function NotFoundInProject(): ReactNode {
  const { projectId } = useParams<{ projectId: string }>();
  return <PageNotFound href={`/projects/${projectId}`} label="Go to the workflows" />;
}
