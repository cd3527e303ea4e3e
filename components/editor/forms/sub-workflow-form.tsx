import type { ReactNode } from "react";
import { objectOf } from "@/lib/core/json";
import { ReferenceField, SwitchField } from "../fields/form-fields";
import { FieldRows } from "../fields/path-field";
import { Section } from "../fields/section";
import { usePickedWorkflow, WorkflowPicker } from "../fields/workflow-picker";
import { CalleeInput } from "./callee-input";
import type { NodeFormProps } from "./node-form";

export function SubWorkflowForm(form: NodeFormProps): ReactNode {
  const { config, set } = form;
  const schema = usePickedWorkflow(config.workflow_id)?.published?.input_schema;
  const waits = config.wait !== false;
  return (
    <>
      <Section>
        <WorkflowPicker form={form} name="workflow_id" label="Workflow" />
        <SwitchField
          form={form}
          name="wait"
          label="Wait for it to finish"
          hint={
            waits
              ? "Its output is this step's output, and its failure fails this step."
              : "It goes on alone. This step gives its execution_id at once."
          }
        />
      </Section>
      <Section title="Input">
        {typeof config.input === "string" ? (
          <ReferenceField
            form={form}
            name="input"
            label="The whole input"
            hint="Empty it to fill in each field."
          />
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
