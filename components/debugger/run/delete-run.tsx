import { useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { runListAddress } from "@/components/addresses";
import { settle } from "@/components/api";
import { useOwnRole } from "@/components/shell/own-role";
import { Confirm } from "@/components/ui/confirm";
import { IconButton } from "@/components/ui/icon-button";
import { toast } from "@/components/ui/toast";
import { deleteRunAction } from "@/lib/server/actions/privacy";
import type { TracedRun } from "../loaded-run";

export function DeleteRun({ run }: { run: TracedRun }): ReactNode {
  const router = useRouter();
  const queryClient = useQueryClient();
  const [asking, setAsking] = useState(false);
  if (useOwnRole() !== "admin" || run.parent_id) return null;

  async function confirm(): Promise<void> {
    const result = await settle(deleteRunAction(run.id));
    if (!result.ok && result.error.code !== "not_found")
      return void toast.error("The run was not deleted", { description: result.error.message });
    toast.success("The run was deleted.");
    queryClient.removeQueries({ queryKey: ["debugger"], type: "inactive" });
    router.replace(runListAddress(run.project_id));
  }

  return (
    <>
      <IconButton size="sm" label="Delete run" onClick={() => setAsking(true)}>
        <Trash2 />
      </IconButton>
      <Confirm
        open={asking}
        onOpenChange={setAsking}
        title="Delete this run?"
        description="Its child runs, its replays, its turn in a conversation and what was remembered from it go too. If it is still going, it is cancelled. This cannot be undone."
        confirmLabel="Delete run"
        onConfirm={confirm}
      />
    </>
  );
}
