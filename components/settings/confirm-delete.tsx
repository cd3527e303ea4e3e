import { type ReactNode, useRef, useState } from "react";
import { type ActionResult, settle } from "@/components/api";
import { Callout } from "@/components/ui/callout";
import { Confirm } from "@/components/ui/confirm";
import { toast } from "@/components/ui/toast";

interface ConfirmDeleteProps {
  kind: string;
  name: string;
  description: string;
  remove: (force: boolean) => Promise<ActionResult<unknown>>;
  onClose: () => void;
}

/** If workflows use the setting, it stays open, names them, and asks once more. */
export function ConfirmDelete(props: ConfirmDeleteProps): ReactNode {
  const { kind, name, description, remove, onClose } = props;
  const [usage, setUsage] = useState<string | null>(null);
  const staysOpen = useRef(false);

  async function confirm(): Promise<void> {
    const result = await settle(remove(usage !== null));
    if (result.ok) toast.success(`Deleted “${name}”.`);
    else if (result.error.code !== "in_use") toast.error(result.error.message);
    else {
      staysOpen.current = true;
      setUsage(result.error.message);
    }
  }

  function close(): void {
    if (!staysOpen.current) onClose();
    staysOpen.current = false;
  }

  return (
    <Confirm
      open
      onOpenChange={close}
      title={`Delete “${name}”?`}
      description={description}
      confirmLabel={usage ? "Delete anyway" : `Delete ${kind}`}
      onConfirm={confirm}
    >
      {usage && <Callout tone="danger">{usage}</Callout>}
    </Confirm>
  );
}
