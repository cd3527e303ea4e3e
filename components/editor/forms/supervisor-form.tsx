import type { ReactNode } from "react";
import { listOf, textOf } from "@/lib/core/json";
import { nodeName } from "../document/node-name";
import { useEditorState } from "../editor-context";
import { ChoiceField, NumberField, SwitchField } from "../fields/form-fields";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { SharedPromptSection } from "./shared-prompt-section";
import { TeamList } from "./team-list";

export function SupervisorForm(form: NodeFormProps): ReactNode {
  return (
    <>
      <SharedPromptSection
        {...form}
        placeholder="How to run the team: what comes first, and when the goal is met."
      />
      <TeamList {...form} />
      <Section title="Finishing">
        <ResultField {...form} />
        <NumberField
          form={form}
          name="max_iterations"
          label="Max iterations"
          hint="Decisions, the one to finish included. Past them, the step fails."
        />
        <SwitchField
          form={form}
          name="stop_when_stuck"
          label="Stop when stuck"
          hint="Fails when a worker gives the same result for the same task a third time."
        />
      </Section>
    </>
  );
}

function ResultField(form: NodeFormProps): ReactNode {
  const nodes = useEditorState((state) => state.nodes);
  const wanted = textOf(form.config.result_from);
  const workers = [...new Set(listOf(form.config.managed_nodes))].flatMap(
    (id) => nodes.get(textOf(id)) ?? [],
  );
  const options = [
    { value: "", label: "The last worker that succeeded" },
    ...workers.map((node) => ({ value: node.id, label: nodeName(node) })),
  ];
  return (
    <ChoiceField
      form={form}
      name="result_from"
      label="Result from"
      hint={wanted && "The Supervisor cannot finish before this worker has run."}
      options={options}
      placeholder={`${wanted} (not in the team)`}
    />
  );
}
