import type { ReactNode } from "react";
import { AgentAdvanced, type Limit } from "./agent-advanced";
import { AttachmentsSection } from "./attachments-section";
import { CapabilitiesSection } from "./capabilities-section";
import { CollectionsSection } from "./collections-section";
import { InputsSection } from "./inputs-section";
import { MemorySection } from "./memory-section";
import type { NodeFormProps } from "./node-form";
import { OutputsSection } from "./outputs-section";
import { PromptSection } from "./prompt-section";

const LIMITS: Limit[] = [
  {
    name: "max_iterations",
    label: "Max iterations",
    hint: "Turns of the model in which it may call capabilities.",
  },
  {
    name: "max_capability_calls",
    label: "Max capability calls",
    hint: "Over all its turns. With 0 it is a plain agent.",
  },
  {
    name: "max_capabilities_offered",
    label: "Max capabilities offered",
    hint: "At most 50. Past that it gets the best for the request, and can search for the rest.",
  },
  {
    name: "timeout_minutes",
    label: "Timeout in minutes",
    hint: "For all its turns and calls together.",
  },
  {
    name: "capability_timeout_minutes",
    label: "Capability timeout in minutes",
    hint: "For one call.",
  },
];

export function SuperAgentForm(form: NodeFormProps): ReactNode {
  return (
    <>
      <PromptSection {...form} />
      <CapabilitiesSection {...form} />
      <CollectionsSection
        form={form}
        name="disabled_collection_ids"
        hint="It searches every collection that is open to its user, unless you switch it off."
      />
      <MemorySection {...form} />
      <InputsSection {...form} />
      <OutputsSection {...form} />
      <AttachmentsSection {...form} />
      <AgentAdvanced form={form} limits={LIMITS} />
    </>
  );
}
