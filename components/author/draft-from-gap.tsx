import { Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { once } from "@/components/idempotency";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { InputField } from "@/components/ui/input";
import type { Gap } from "@/lib/features/gaps/views";
import { proposeForGapAction } from "@/lib/server/actions/author";
import { StartForm } from "./start-form";

const proposeForGap = once("propose-for-gap", proposeForGapAction);

export function DraftFromGap({ projectId, gap }: { projectId: string; gap: Gap }): ReactNode {
  const [name, setName] = useState((gap.need ?? "").replace(/^./u, (first) => first.toUpperCase()));
  return (
    <Dialog
      size="md"
      title="Draft a workflow"
      description="The model is shown this gap’s latest questions. It does not know the answers, so give the facts, or say where they are kept."
      trigger={
        <Button size="sm">
          <Sparkles aria-hidden />
          Draft a workflow
        </Button>
      }
    >
      <StartForm
        projectId={projectId}
        label="What should it do?"
        initial="Answer these questions."
        start={(request) => proposeForGap(projectId, gap.id, { name, request })}
      >
        <InputField label="Name" maxLength={200} value={name} onValueChange={setName} />
      </StartForm>
    </Dialog>
  );
}
