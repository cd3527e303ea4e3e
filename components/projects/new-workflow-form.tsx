"use client";

import { type ReactNode, useState } from "react";
import type { ActionResult } from "@/components/api";
import { Button } from "@/components/ui/button";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { Textarea } from "@/components/ui/textarea";
import { useAction } from "@/components/use-action";
import type { JsonObject } from "@/lib/core/json";
import { blankWorkflow } from "@/lib/core/workflow/blank-workflow";

export interface Creation {
  create: (document: JsonObject) => Promise<ActionResult<string>>;
  onCreated: (id: string) => void;
}

export function NewWorkflowForm({
  create,
  onCreated,
  onWantTemplate,
}: Creation & { onWantTemplate: () => void }): ReactNode {
  const [name, setName] = useState("");
  const [description, setDescription] = useState("");
  const [tried, setTried] = useState(false);
  const creating = useAction(create, onCreated);

  function submit(): void {
    setTried(true);
    if (name.trim()) creating.run(blankWorkflow(name.trim(), description.trim()));
  }

  return (
    <DialogForm
      submitLabel="Create workflow"
      onSubmit={submit}
      pending={creating.pending}
      error={creating.error?.message}
      aside={
        <Button variant="ghost" className="mr-auto -ml-2" onClick={onWantTemplate}>
          Use a template
        </Button>
      }
    >
      <InputField
        label="Name"
        error={tried && !name.trim() && "Give the workflow a name."}
        maxLength={200}
        placeholder="Order status"
        value={name}
        onValueChange={setName}
      />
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
    </DialogForm>
  );
}
