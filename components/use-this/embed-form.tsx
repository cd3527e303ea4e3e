import { type ReactNode, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { InputField } from "@/components/ui/input";
import { Switch } from "@/components/ui/switch";
import { Textarea } from "@/components/ui/textarea";
import { useAction } from "@/components/use-action";
import type { EmbedView } from "@/lib/features/embed/views";
import { setEmbedAction } from "@/lib/server/actions/embeds";

const LABELS = {
  origins: "Sites",
  "anonymous.messages_per_hour": "Messages an hour",
  "anonymous.monthly_cap": "Monthly cap ($)",
};

interface EmbedFormProps {
  workflowId: string;
  embed: EmbedView;
  onSaved: (saved: EmbedView) => void;
}

export function EmbedForm({ workflowId, embed, onSaved }: EmbedFormProps): ReactNode {
  const [origins, setOrigins] = useState(embed.origins.join("\n"));
  const [isOpen, setIsOpen] = useState(embed.anonymous !== null);
  const [perHour, setPerHour] = useState(String(embed.anonymous?.messages_per_hour ?? 20));
  const [cap, setCap] = useState(String(embed.anonymous?.monthly_cap ?? 10));
  const saving = useAction(setEmbedAction, onSaved);
  const { fields: errors, general } = formErrors(saving.error, LABELS);

  function save(): void {
    const limits = { messages_per_hour: parseFloat(perHour), monthly_cap: parseFloat(cap) };
    const listed = origins.split(/[\s,]+/).filter(Boolean);
    saving.run(workflowId, { origins: listed, anonymous: isOpen ? limits : null });
  }

  return (
    <DialogForm
      submitLabel="Save"
      onSubmit={save}
      pending={saving.pending}
      fieldErrors={errors}
      error={general}
    >
      <Field
        label={LABELS.origins}
        required
        error={errors.origins?.replace(/^origins\.(\d+)/, (_, at) => `Site ${Number(at) + 1}`)}
        hint="One origin a line. No other site can show the chat."
      >
        <Textarea
          spellCheck={false}
          placeholder="https://intranet.example.com"
          value={origins}
          onChange={(event) => setOrigins(event.target.value)}
        />
      </Field>
      <Field
        inline
        label="Allow anonymous use"
        hint="Anybody who can reach this server could then ask the workflow, and whatever it calls."
      >
        <Switch checked={isOpen} onCheckedChange={setIsOpen} />
      </Field>
      {isOpen && (
        <div className="grid grid-cols-2 gap-3">
          <InputField
            label={LABELS["anonymous.messages_per_hour"]}
            type="number"
            hint="From one network address."
            error={errors["anonymous.messages_per_hour"]}
            value={perHour}
            onValueChange={setPerHour}
          />
          <InputField
            label={LABELS["anonymous.monthly_cap"]}
            type="number"
            hint="For all visitors together."
            error={errors["anonymous.monthly_cap"]}
            value={cap}
            onValueChange={setCap}
          />
        </div>
      )}
    </DialogForm>
  );
}
