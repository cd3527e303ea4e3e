import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { orNotFound, requireActor, unlessRefused } from "@/app/session";
import { settingsAddress } from "@/components/addresses";
import { AuditLog } from "@/components/members/audit-log";
import { listAuditLog } from "@/lib/platform/access/audit-log";

export const metadata: Metadata = { title: "Audit log" };

interface AuditLogPageProps {
  params: Promise<{ projectId: string }>;
  searchParams: Promise<{ action?: string; cursor?: string }>;
}

export default async function AuditLogPage({
  params,
  searchParams,
}: AuditLogPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  const { action, cursor } = await searchParams;
  const page = await unlessRefused(orNotFound(listAuditLog(actor, projectId, { action, cursor })));
  // An address that was mistyped or cut short leads to the start of the log.
  if (!page) redirect(settingsAddress(projectId, "audit-log"));
  return (
    <AuditLog
      projectId={projectId}
      action={action ?? ""}
      isNewest={!cursor}
      entries={page.data}
      nextCursor={page.next_cursor}
    />
  );
}
