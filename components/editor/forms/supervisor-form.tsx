import type { ReactNode } from "react";
import { Select } from "@/components/ui/select";
import { Switch } from "@/components/ui/switch";
import { listOf, textOf } from "@/lib/core/json";
import { nodeName } from "../document/node-name";
import { useEditorState } from "../editor-context";
import { PathField } from "../fields/path-field";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { NumberField } from "./number-field";
import { SharedPromptSection } from "./shared-prompt-section";
import { TeamList } from "./team-list";

export function SupervisorForm(form: NodeFormProps): ReactNode {
  const { config, set } = form;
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
        <PathField
          inline
          path="config.stop_when_stuck"
          label="Stop when stuck"
          hint="Fails when a worker gives the same result for the same task a third time."
        >
          <Switch
            checked={config.stop_when_stuck === true}
            onCheckedChange={(checked) => set("stop_when_stuck", checked || undefined)}
          />
        </PathField>
      </Section>
    </>
  );
}

function ResultField({ config, set }: NodeFormProps): ReactNode {
  const nodes = useEditorState((state) => state.nodes);
  const wanted = textOf(config.result_from);
  const workers = [...new Set(listOf(config.managed_nodes))].flatMap(
    (id) => nodes.get(textOf(id)) ?? [],
  );
  const options = [
    { value: "", label: "The last worker that succeeded" },
    ...workers.map((node) => ({ value: node.id, label: nodeName(node) })),
  ];
  return (
    <PathField
      path="config.result_from"
      label="Result from"
      hint={wanted && "The Supervisor cannot finish before this worker has run."}
    >
      <Select
        options={options}
        placeholder={`${wanted} (not in the team)`}
        value={wanted}
        onValueChange={(id) => set("result_from", id || undefined)}
      />
    </PathField>
  );
}
