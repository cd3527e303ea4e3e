import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { once } from "@/components/idempotency";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { proposeFixAction } from "@/lib/server/actions/author";
import { StartForm } from "./start-form";

const proposeFix = once("propose-fix", proposeFixAction);

export function DraftFix({ run }: { run: { id: string; project_id: string } }): ReactNode {
  return (
    <Dialog
      size="md"
      title="Draft a fix"
      description="The model is shown this run’s error and steps, as far as you may read them, and the workflow’s draft."
      trigger={
        <Button size="sm">
          <Sparkles aria-hidden />
          Draft a fix
        </Button>
      }
    >
      <StartForm
        projectId={run.project_id}
        label="What should change?"
        initial="Find out why this run failed, and fix the cause."
        start={(request) => proposeFix(run.id, { request })}
      />
    </Dialog>
  );
}
