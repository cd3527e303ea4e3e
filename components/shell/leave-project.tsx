"use client";

import type { ReactNode } from "react";
import { settle } from "@/components/api";
import { Confirm } from "@/components/ui/confirm";
import { toast } from "@/components/ui/toast";
import { leaveProjectAction } from "@/lib/server/actions/members";

export interface Membership {
  project: { id: string; name: string };
}

export function LeaveProject({
  project,
  onClose,
}: Membership & { onClose: () => void }): ReactNode {
  async function confirm(): Promise<void> {
    const result = await settle(leaveProjectAction(project.id));
    // A full load, so that nothing of the project stays in the page's caches.
    if (result.ok) window.location.assign("/projects");
    else toast.error(result.error.message);
  }

  return (
    <Confirm
      open
      onOpenChange={onClose}
      title={`Leave “${project.name}”?`}
      description="You lose access to it at once, and need a new invitation to come back. Any keys and invitations that you made stop working. Your conversations and runs stay in the project."
      confirmLabel="Leave project"
      onConfirm={confirm}
    />
  );
}
