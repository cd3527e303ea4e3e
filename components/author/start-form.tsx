import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { editorAddress } from "@/components/addresses";
import type { ActionResult } from "@/components/api";
import { DialogForm } from "@/components/ui/dialog-form";
import { useAction } from "@/components/use-action";
import { RequestField } from "./request-field";

interface StartFormProps {
  projectId: string;
  label: string;
  initial: string;
  start: (request: string) => Promise<ActionResult<{ workflow_id: string }>>;
  /** Further fields. */
  children?: ReactNode;
}

/** Starts the author from outside the editor, and goes to the editor, which finds the run. */
export function StartForm({
  projectId,
  label,
  initial,
  start,
  children,
}: StartFormProps): ReactNode {
  const router = useRouter();
  const [request, setRequest] = useState(initial);
  const starting = useAction(start, ({ workflow_id }) =>
    router.push(editorAddress(projectId, workflow_id)),
  );
  return (
    <DialogForm
      submitLabel="Draft it"
      onSubmit={() => starting.run(request)}
      pending={starting.pending}
      error={starting.error?.message}
    >
      {children}
      <RequestField label={label} value={request} onValueChange={setRequest} />
    </DialogForm>
  );
}
