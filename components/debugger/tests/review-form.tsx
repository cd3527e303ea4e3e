import { type ReactNode, type SubmitEvent, useState } from "react";
import { readJsonObject } from "@/components/editor/fields/readers";
import { once } from "@/components/idempotency";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/textarea";
import { useAction } from "@/components/use-action";
import { saveAsTest } from "@/lib/server/actions/runs";
import type { ProposalFormProps } from "./proposal-form";

/** For a run of somebody else's: all that would be copied, to be edited first. */
export function ReviewForm({ executionId, proposal, onSaved }: ProposalFormProps): ReactNode {
  const [text, setText] = useState(() => JSON.stringify(proposal.test, null, 2));
  const saving = useAction(once("save-as-test", saveAsTest), onSaved);
  const reading = readJsonObject(text);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if ("value" in reading && !saving.pending) saving.run(executionId, { test: reading.value });
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      <Callout tone="warning" title="This run is somebody else’s">
        Replace names, addresses and anything else that is personal, in each place where it stands.
      </Callout>
      <Field label="What will be copied" error={"fault" in reading ? reading.fault : undefined}>
        <Textarea
          spellCheck={false}
          rows={16}
          className="max-h-96 font-mono text-xs"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      {proposal.notes.map((note) => (
        <Callout key={note}>{note}</Callout>
      ))}
      {saving.error && <Callout tone="danger">{saving.error.message}</Callout>}
      <DialogFooter className="mt-1">
        <DialogCancel />
        <Button type="submit" variant="primary" loading={saving.pending}>
          Save test
        </Button>
      </DialogFooter>
    </form>
  );
}
