import { type ReactNode, type SubmitEvent, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { Select, type SelectOption } from "@/components/ui/select";
import { toast } from "@/components/ui/toast";
import { useAction } from "@/components/use-action";
import { useFocusOnProblem } from "@/components/use-focus-on-problem";
import type { SlackView } from "@/lib/features/channels/slack/views";
import { saveSlackAction } from "@/lib/server/actions/slack";

const LABELS = {
  bot_token: "Bot token",
  app_token: "App-level token",
  workflow_id: "Workflow that answers",
};
const PREFIXES = { bot_token: "xoxb-…", app_token: "xapp-…" };

interface SlackFormProps {
  projectId: string;
  slack: SlackView;
  workflows: SelectOption[];
  onSaved: (slack: SlackView) => void;
}

export function SlackForm({ projectId, slack, workflows, onSaved }: SlackFormProps): ReactNode {
  const [changes, setChanges] = useState<Partial<typeof LABELS>>({});
  const saving = useAction(saveSlackAction, (saved) => {
    setChanges({});
    onSaved(saved);
    toast.success("Saved.");
  });
  const { fields, general } = formErrors(saving.error, LABELS);
  const form = useFocusOnProblem(Object.values(fields).join());
  const isSetUp = slack.state !== "not_set_up";
  const saved = workflows.find(({ value }) => value === slack.workflow_id);
  const workflowId = changes.workflow_id ?? saved?.value;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    saving.run(projectId, { ...changes, workflow_id: workflowId });
  }

  return (
    <form ref={form} onSubmit={submit} className="grid gap-4 card p-4 md:grid-cols-2">
      {(["bot_token", "app_token"] as const).map((name) => (
        <InputField
          key={name}
          label={LABELS[name]}
          required={!isSetUp}
          type="password"
          autoComplete="new-password"
          placeholder={isSetUp ? "Saved. Type to replace it" : PREFIXES[name]}
          hint="Stored encrypted, and never shown again."
          error={fields[name]}
          value={changes[name] ?? ""}
          onValueChange={(token) => setChanges({ ...changes, [name]: token || undefined })}
        />
      ))}
      <Field
        label={LABELS.workflow_id}
        required
        error={fields.workflow_id}
        hint="Any that is published and takes a message in chat."
      >
        <Select
          options={workflows}
          value={workflowId}
          onValueChange={(id) => setChanges({ ...changes, workflow_id: id })}
        />
      </Field>
      <div className="col-span-full flex flex-col items-start gap-3">
        {general && <Callout tone="danger">{general}</Callout>}
        <Button type="submit" variant="primary" loading={saving.pending}>
          {isSetUp ? "Save" : "Connect"}
        </Button>
      </div>
    </form>
  );
}
