"use client";

import type { ReactNode } from "react";
import { reportAction } from "@/components/report-action";
import { Confirm } from "@/components/ui/confirm";
import { leaveProjectAction } from "@/lib/server/actions/members";

export interface Membership {
  project: { id: string; name: string };
}

export function LeaveProject({
  project,
  onClose,
}: Membership & { onClose: () => void }): ReactNode {
  return (
    <Confirm
      open
      onOpenChange={onClose}
      title={`Leave “${project.name}”?`}
      description="You lose access to it at once, and need a new invitation to come back. Any keys and invitations that you made stop working. Your conversations and runs stay in the project."
      confirmLabel="Leave project"
      // A full load, so that nothing of the project stays in the page's caches.
      onConfirm={() =>
        reportAction(leaveProjectAction(project.id), () => location.assign("/projects"))
      }
    />
  );
}
