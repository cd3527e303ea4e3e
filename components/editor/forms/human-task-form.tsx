import type { ReactNode } from "react";
import { objectOf } from "@/lib/core/json";
import { propertiesOf } from "@/lib/core/workflow/input-schema";
import { NumberField, ReferenceField } from "../fields/form-fields";
import { Section } from "../fields/section";
import { WorkflowPicker } from "../fields/workflow-picker";
import { AssigneeField } from "./assignee-field";
import { AttachmentsSection } from "./attachments-section";
import type { NodeFormProps } from "./node-form";
import { SchemaFields } from "./schema-fields";

export function HumanTaskForm(form: NodeFormProps): ReactNode {
  const { config, set } = form;
  return (
    <>
      <Section>
        <ReferenceField
          singleLine
          keepsKey
          form={form}
          name="title"
          label="Title"
          placeholder="What is to be decided"
        />
        <ReferenceField
          form={form}
          name="description"
          label="Description"
          hint="Markdown. Put in all that the decision needs: the assignee may not see the run."
          className="min-h-20"
        />
        <AssigneeField {...form} />
      </Section>
      <Section>
        <SchemaFields
          path="config.form"
          within={["values"]}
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
        <NumberField
          form={form}
          name="remind_every_hours"
          label="Remind every, in hours"
          placeholder="Never"
          hint="The assignee is notified again for as long as it is open."
        />
        <WorkflowPicker
          optional
          form={form}
          name="notify_workflow_id"
          label="Notify with"
          hint="A workflow that is run with the task’s title, assignee and url, to send a message."
        />
      </Section>
    </>
  );
}
