import { toast } from "@/components/ui/toast";
import type { Added } from "@/lib/features/evaluations/views";
import { describeAdded } from "@/lib/features/evaluations/wording";

/** With notes, it stays until it is closed. */
export function reportAdded(added: Added, action?: { label: string; onClick: () => void }): void {
  const description = added.notes.join(" ");
  if (!description) toast.success(describeAdded(added), { action });
  else
    toast.warning(describeAdded(added), {
      description,
      action,
      duration: Infinity,
      closeButton: true,
    });
}
