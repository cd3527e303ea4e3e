"use client";

import { useQuery } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { evaluationsAddress } from "@/components/addresses";
import type { ActionResult } from "@/components/api";
import { once } from "@/components/idempotency";
import { readsList } from "@/components/queries";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { NotLoaded } from "@/components/ui/load-error";
import { Select } from "@/components/ui/select";
import { useAction } from "@/components/use-action";
import type { Added, SetView } from "@/lib/features/evaluations/views";
import { addRunsAction, createSetAction } from "@/lib/server/actions/evaluations";
import { useWorkflows } from "./queries";
import { reportAdded } from "./report-added";

const NEW = "";

interface AddToSetProps {
  projectId: string;
  /** The workflow that was asked. */
  workflowId: string;
  source: { execution_ids: string[] } | { gap_id: string };
}

export function AddToSet(props: AddToSetProps): ReactNode {
  const [open, setOpen] = useState(false);
  const trigger = (
    <Button size="sm">
      <FlaskConical aria-hidden />
      Add to evaluation
    </Button>
  );
  const lead =
    "gap_id" in props.source
      ? "Each question becomes a case that must be answered."
      : "The question becomes a case that expects what this run took and cited.";
  return (
    <Dialog
      {...{ trigger, open }}
      onOpenChange={setOpen}
      title="Add to an evaluation set"
      description={`${lead} Only those who may read a run can read its case.`}
    >
      <AddForm {...props} onAdded={() => setOpen(false)} />
    </Dialog>
  );
}

function AddForm(props: AddToSetProps & { onAdded: () => void }): ReactNode {
  const { projectId, workflowId, source, onAdded } = props;
  const router = useRouter();
  const sets = useQuery({
    queryKey: ["evaluation sets", projectId],
    queryFn: readsList<SetView>(`/projects/${projectId}/evaluation-sets`),
    gcTime: 0,
  });
  const [chosen, choose] = useState<string>();
  const [name, setName] = useState("");
  const [capability, setCapability] = useState("");
  const target = chosen ?? sets.data?.find((set) => set.workflow_id === workflowId)?.id ?? NEW;

  async function add(): Promise<ActionResult<{ added: Added; setId: string }>> {
    let setId = target;
    if (setId === NEW) {
      const made = await once("set", createSetAction)(projectId, { name, workflow_id: workflowId });
      if (!made.ok) return made;
      // If adding fails, another try must find the set that was made.
      choose((setId = made.value.id));
      void sets.refetch();
    }
    const result = await addRunsAction(setId, {
      ...source,
      capabilities: capability ? [capability] : null,
    });
    return result.ok ? { ok: true, value: { added: result.value, setId } } : result;
  }

  const adding = useAction(add, ({ added, setId }) => {
    const onClick = (): void => router.push(evaluationsAddress(projectId, setId));
    reportAdded(added, { label: "Open set", onClick });
    onAdded();
  });
  if (!sets.data) return <NotLoaded noun="sets" query={sets} />;
  const options = sets.data.map((set) => ({ value: set.id, label: set.name }));
  return (
    <DialogForm
      submitLabel="Add"
      onSubmit={() => adding.run()}
      pending={adding.pending}
      error={adding.error?.message}
    >
      <Field label="Set">
        <Select
          value={target}
          onValueChange={choose}
          options={[...options, { value: NEW, label: "A new set" }]}
        />
      </Field>
      {target === NEW && <InputField label="Name" required value={name} onValueChange={setName} />}
      {"gap_id" in source && (
        <CapabilityField {...props} value={capability} onChange={setCapability} />
      )}
    </DialogForm>
  );
}

function CapabilityField(
  props: AddToSetProps & { value: string; onChange: (id: string) => void },
): ReactNode {
  const { data: workflows = [] } = useWorkflows(props.projectId);
  const options = workflows.flatMap(({ id, name }) =>
    id === props.workflowId ? [] : { value: id, label: name },
  );
  return (
    <Field label="Capability to take" hint="It need not be published yet.">
      <Select
        value={props.value}
        onValueChange={props.onChange}
        options={[{ value: "", label: "Any" }, ...options]}
      />
    </Field>
  );
}
