import type { ReactNode } from "react";
import { Switch } from "@/components/ui/switch";
import { objectOf } from "@/lib/core/json";
import { FieldRows, PathField } from "../fields/path-field";
import { ReferenceInput } from "../fields/reference-input";
import { Section } from "../fields/section";
import { usePickedWorkflow, WorkflowPicker } from "../fields/workflow-picker";
import { CalleeInput } from "./callee-input";
import type { NodeFormProps } from "./node-form";

export function SubWorkflowForm({ config, set }: NodeFormProps): ReactNode {
  const schema = usePickedWorkflow(config.workflow_id)?.published?.input_schema;
  const waits = config.wait !== false;
  return (
    <>
      <Section>
        <WorkflowPicker
          path="config.workflow_id"
          label="Workflow"
          value={config.workflow_id}
          onChange={(id) => set("workflow_id", id)}
        />
        <PathField
          inline
          path="config.wait"
          label="Wait for it to finish"
          hint={
            waits
              ? "Its output is this step's output, and its failure fails this step."
              : "It goes on alone. This step gives its execution_id at once."
          }
        >
          <Switch checked={waits} onCheckedChange={(it) => set("wait", it ? undefined : false)} />
        </PathField>
      </Section>
      <Section title="Input">
        {typeof config.input === "string" ? (
          <PathField
            path="config.input"
            label="The whole input"
            hint="Empty it to fill in each field."
          >
            <ReferenceInput value={config.input} onChange={(it) => set("input", it || undefined)} />
          </PathField>
        ) : (
          <FieldRows path="config.input">
            <CalleeInput
              schema={schema ?? null}
              values={objectOf(config.input)}
              onChange={(values) => set("input", values)}
            />
          </FieldRows>
        )}
      </Section>
    </>
  );
}
