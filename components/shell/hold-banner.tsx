"use client";

import { type ReactNode, useState } from "react";
import type { Action } from "@/components/api";
import { reportAction } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Confirm } from "@/components/ui/confirm";

/** Only an instance admin is given `resume`. */
export function HoldBanner({ resume }: { resume: Action<[], boolean> | null }): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <section aria-label="Restored instance">
      <Callout
        tone="warning"
        className="rounded-none border-x-0 border-t-0"
        title="This instance was restored from a backup"
        action={
          resume && (
            <Button size="sm" onClick={() => setAsking(true)}>
              Resume
            </Button>
          )
        }
      >
        Its schedules, webhooks and unfinished runs are held until the instance admin resumes them.
      </Callout>
      {resume && (
        <Confirm
          open={asking}
          onOpenChange={setAsking}
          variant="primary"
          title="Resume triggers and runs?"
          description="Do this only if the original is no longer at work, or both will make the same calls. Unfinished runs repeat the calls that they made after the backup."
          confirmLabel="Resume"
          onConfirm={() => reportAction(resume(), "Triggers and runs are resumed.")}
        />
      )}
    </section>
  );
}
