import { useQueryClient } from "@tanstack/react-query";
import { Ban } from "lucide-react";
import { type ReactNode, useState } from "react";
import { settle } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { toast } from "@/components/ui/toast";
import { stopRunAction } from "@/lib/server/actions/runs";
import { runKey } from "../queries";

export function CancelRun({ runId }: { runId: string }): ReactNode {
  const queryClient = useQueryClient();
  const [asking, setAsking] = useState(false);

  async function confirm(): Promise<void> {
    const result = await settle(stopRunAction(runId));
    if (result.ok) await queryClient.invalidateQueries({ queryKey: runKey(runId) });
    else toast.error("The run was not cancelled", { description: result.error.message });
  }

  return (
    <>
      <Button size="sm" onClick={() => setAsking(true)}>
        <Ban aria-hidden />
        Cancel run
      </Button>
      <Confirm
        open={asking}
        onOpenChange={setAsking}
        title="Cancel this run?"
        description="It stops at once, with every child run still going. What it has already done is not undone."
        cancelLabel="Keep running"
        confirmLabel="Cancel run"
        onConfirm={confirm}
      />
    </>
  );
}
