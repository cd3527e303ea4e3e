import { useQueryClient } from "@tanstack/react-query";
import { Forward } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { once } from "@/components/idempotency";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogForm } from "@/components/ui/dialog-form";
import { InputField } from "@/components/ui/input";
import { toast } from "@/components/ui/toast";
import { useAction } from "@/components/use-action";
import type { TaskView } from "@/lib/core/task-views";
import { reassignTaskAction } from "@/lib/server/actions/tasks";
import { inboxAddress } from "./addresses";
import { markTasksStale } from "./queries";
import { assigneeName } from "./wording";

const LABELS = { assignee: "New assignee" };

export function Reassign({ task }: { task: TaskView }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" size="sm" className="self-start" onClick={() => setOpen(true)}>
        <Forward />
        Reassign
      </Button>
      <Dialog
        open={open}
        onOpenChange={setOpen}
        title="Reassign this task"
        description="Its due time stays as it is."
      >
        <ReassignForm task={task} />
      </Dialog>
    </>
  );
}

function ReassignForm({ task }: { task: TaskView }): ReactNode {
  const router = useRouter();
  const queryClient = useQueryClient();
  const [assignee, setAssignee] = useState("");
  const saving = useAction(once("reassign", reassignTaskAction), (moved) => {
    toast.success(`The task is now waiting for ${assigneeName(moved)}.`);
    markTasksStale(queryClient);
    // The reader may no longer open it.
    router.push(inboxAddress(task.project_id, "open"));
  });
  const { fields, general } = formErrors(saving.error, LABELS);
  return (
    <DialogForm
      submitLabel="Reassign task"
      onSubmit={() => saving.run(task.id, assignee)}
      pending={saving.pending}
      fieldErrors={fields}
      error={general}
    >
      <InputField
        label={LABELS.assignee}
        required
        error={fields.assignee}
        hint="A member’s email, a group as in group:Finance, or a role: member, builder or admin."
        spellCheck={false}
        value={assignee}
        onValueChange={setAssignee}
      />
    </DialogForm>
  );
}
