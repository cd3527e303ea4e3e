import type { ReactNode } from "react";
import { FoldedSection } from "../fields/section";
import { CapabilitiesSection } from "./capabilities-section";
import type { NodeFormProps } from "./node-form";
import { NumberField } from "./number-field";
import { PromptSection } from "./prompt-section";

export function SuperAgentForm(form: NodeFormProps): ReactNode {
  return (
    <>
      <PromptSection {...form} />
      <CapabilitiesSection {...form} />
      <FoldedSection title="Advanced">
        <NumberField
          form={form}
          name="max_iterations"
          label="Max iterations"
          hint="Turns of the model in which it may call capabilities."
        />
        <NumberField
          form={form}
          name="max_capability_calls"
          label="Max capability calls"
          hint="Over all its turns. With 0 it is a plain agent."
        />
        <NumberField
          form={form}
          name="timeout_minutes"
          label="Timeout in minutes"
          hint="For all its turns and calls together."
        />
        <NumberField
          form={form}
          name="capability_timeout_minutes"
          label="Capability timeout in minutes"
          hint="For one call."
        />
      </FoldedSection>
    </>
  );
}
