"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import type { ActionResult } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Textarea } from "@/components/ui/textarea";
import { useAction } from "@/components/use-action";
import type { JsonObject } from "@/lib/core/json";

interface NewWorkflowFormProps {
  create: (document: JsonObject) => Promise<ActionResult<string>>;
  onCreated: (id: string) => void;
  onWantTemplate: () => void;
}

/** The smallest workflow that runs: it gives back its input. */
function blankWorkflow(name: string, description: string): JsonObject {
  return {
    format: 1,
    name,
    description,
    nodes: [
      { id: "start", type: "start", config: {} },
      { id: "end", type: "end", config: {} },
    ],
    edges: [{ source: "start", target: "end" }],
  };
}

export function NewWorkflowForm({
  create,
  onCreated,
  onWantTemplate,
}: NewWorkflowFormProps): ReactNode {
  const [name, setName] = useState("");
  const [description, setDescription] = useState("");
  const [tried, setTried] = useState(false);
  const creating = useAction(create, onCreated);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    setTried(true);
    if (name.trim()) creating.run(blankWorkflow(name.trim(), description.trim()));
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      <Field label="Name" error={tried && !name.trim() && "Give the workflow a name."}>
        <Input
          autoComplete="off"
          maxLength={200}
          placeholder="Order status"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <Field
        label="Description"
        hint="A Super Agent reads this to decide when to call the workflow. You can change it later."
      >
        <Textarea
          placeholder="Looks up where an order is, by its order number."
          value={description}
          onChange={(event) => setDescription(event.target.value)}
        />
      </Field>
      {creating.error && <Callout tone="danger">{creating.error.message}</Callout>}
      <DialogFooter className="mt-1 flex-wrap">
        <Button variant="ghost" className="mr-auto -ml-2" onClick={onWantTemplate}>
          Use a template
        </Button>
        <DialogCancel />
        <Button type="submit" variant="primary" loading={creating.pending}>
          Create workflow
        </Button>
      </DialogFooter>
    </form>
  );
}
