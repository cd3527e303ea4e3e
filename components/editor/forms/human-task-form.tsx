import type { ReactNode } from "react";
import { objectOf, textOf } from "@/lib/core/json";
import { propertiesOf } from "@/lib/core/workflow/input-schema";
import { PathField } from "../fields/path-field";
import { ReferenceInput } from "../fields/reference-input";
import { Section } from "../fields/section";
import { WorkflowPicker } from "../fields/workflow-picker";
import { AssigneeField } from "./assignee-field";
import { AttachmentsSection } from "./attachments-section";
import type { NodeFormProps } from "./node-form";
import { NumberField } from "./number-field";
import { SchemaFields } from "./schema-fields";

export function HumanTaskForm(form: NodeFormProps): ReactNode {
  const { config, set } = form;
  return (
    <>
      <Section>
        <PathField path="config.title" label="Title">
          <ReferenceInput
            singleLine
            placeholder="What is to be decided"
            value={textOf(config.title)}
            onChange={(title) => set("title", title)}
          />
        </PathField>
        <PathField
          path="config.description"
          label="Description"
          hint="Markdown. Put in all that the decision needs: the assignee may not see the run."
        >
          <ReferenceInput
            className="min-h-20"
            value={textOf(config.description)}
            onChange={(description) => set("description", description || undefined)}
          />
        </PathField>
        <AssigneeField {...form} />
      </Section>
      <Section>
        <SchemaFields
          path="config.form"
          label="Form"
          hint="Filled in with the decision. Later nodes read the answers under “values”."
          schema={{ type: "object", ...objectOf(config.form) }}
          onChange={(schema) =>
            set("form", Object.keys(propertiesOf(schema)).length > 0 ? schema : undefined)
          }
        />
      </Section>
      <AttachmentsSection
        {...form}
        hint="Files that the assignee can open from the task."
        whenEmpty="None"
      />
      <Section>
        <NumberField
          form={form}
          name="timeout_hours"
          label="Timeout in hours"
          placeholder="Never"
          hint="With no answer by then, the run takes the branch “timed_out”."
        />
        <WorkflowPicker
          optional
          path="config.notify_workflow_id"
          label="Notify with"
          hint="A workflow that is run with the task’s title, assignee and url, to send a message."
          value={config.notify_workflow_id}
          onChange={(id) => set("notify_workflow_id", id)}
        />
      </Section>
    </>
  );
}
