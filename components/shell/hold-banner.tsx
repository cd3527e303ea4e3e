"use client";

import { type ReactNode, useState } from "react";
import { reportAction } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Confirm } from "@/components/ui/confirm";
import { resumeInstanceAction } from "@/lib/server/actions/projects";

export function HoldBanner({ canResume }: { canResume: boolean }): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <section aria-label="Restored instance">
      <Callout
        tone="warning"
        className="rounded-none border-x-0 border-t-0"
        title="This instance was restored from a backup"
        action={
          canResume && (
            <Button size="sm" onClick={() => setAsking(true)}>
              Resume
            </Button>
          )
        }
      >
        Its schedules, webhooks and unfinished runs are held until the instance admin resumes them.
      </Callout>
      <Confirm
        open={asking}
        onOpenChange={setAsking}
        variant="primary"
        title="Resume triggers and runs?"
        description="Do this only if the original is no longer at work, or both will make the same calls. Unfinished runs repeat the calls that they made after the backup."
        confirmLabel="Resume"
        onConfirm={() => reportAction(resumeInstanceAction(), "Triggers and runs are resumed.")}
      />
    </section>
  );
}
