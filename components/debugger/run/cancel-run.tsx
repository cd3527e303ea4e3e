import { useQueryClient } from "@tanstack/react-query";
import { Ban } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type ActionResult, settle } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Dialog, DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { toast } from "@/components/ui/toast";
import { runKey } from "../queries";

export type CancelAction = (runId: string) => Promise<ActionResult<null>>;

export function CancelRun({ runId, cancel }: { runId: string; cancel: CancelAction }): ReactNode {
  const queryClient = useQueryClient();
  const [asking, setAsking] = useState(false);
  const [pending, setPending] = useState(false);

  async function confirm(): Promise<void> {
    setPending(true);
    const result = await settle(cancel(runId));
    if (result.ok) await queryClient.invalidateQueries({ queryKey: runKey(runId) });
    else toast.error("The run was not cancelled", { description: result.error.message });
    setPending(false);
    setAsking(false);
  }

  return (
    <>
      <Button size="sm" onClick={() => setAsking(true)}>
        <Ban aria-hidden />
        Cancel run
      </Button>
      <Dialog
        role="alertdialog"
        open={asking}
        onOpenChange={setAsking}
        title="Cancel this run?"
        description="It stops at once, with every child run still going. What it has already done is not undone."
      >
        <DialogFooter>
          <DialogCancel>Keep running</DialogCancel>
          <Button variant="danger" loading={pending} onClick={() => void confirm()}>
            Cancel run
          </Button>
        </DialogFooter>
      </Dialog>
    </>
  );
}
