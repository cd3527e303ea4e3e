import type { ReactNode } from "react";
import { textOf, type JsonObject } from "@/lib/core/json";
import { propertiesOf, requiredFields } from "@/lib/core/workflow/input-schema";
import { fieldOf } from "../document/schema-fields";
import { ChoiceField, NumberField, ReferenceField } from "../fields/form-fields";
import { Section } from "../fields/section";
import { usePickedWorkflow, WorkflowPicker } from "../fields/workflow-picker";
import type { NodeFormProps } from "./node-form";

const ON_ERROR = [
  { value: "fail", label: "Fail the step", description: "The items still going are cancelled" },
  {
    value: "continue",
    label: "Go on",
    description: "Its result is null, and it is listed in errors",
  },
];

export function ForEachForm(form: NodeFormProps): ReactNode {
  return (
    <>
      <Section>
        <ReferenceField
          bare
          keepsKey
          form={form}
          name="source"
          label="List"
          hint="The results come back in its order."
          placeholder="input.orders"
        />
        <WorkflowPicker form={form} name="workflow_id" label="Workflow to run for each item" />
        <ItemField {...form} />
      </Section>
      <Section>
        <ChoiceField
          form={form}
          name="on_item_error"
          label="When an item fails"
          options={ON_ERROR}
          onChange={(it) => form.set("on_item_error", it === "fail" ? undefined : it)}
        />
        <NumberField form={form} name="concurrency" label="Items at once" />
        <NumberField
          form={form}
          name="max_items"
          label="Max items"
          hint="A longer list fails the step before any item starts. At most 10,000."
        />
      </Section>
    </>
  );
}

function ItemField(form: NodeFormProps): ReactNode {
  const schema = usePickedWorkflow(form.config.workflow_id)?.published?.input_schema ?? {};
  const chosen = textOf(form.config.item_field);
  const fields = Object.keys(propertiesOf(schema)).map((name) => ({
    value: name,
    label: `The field ${name}`,
    description: textOf(fieldOf(schema, name).description),
  }));
  return (
    <ChoiceField
      form={form}
      name="item_field"
      label="Pass each item as"
      hint={itemHint(schema, chosen)}
      options={[{ value: "", label: "The whole input" }, ...fields]}
      placeholder={`The field ${chosen}`}
    />
  );
}

function itemHint(schema: JsonObject, chosen: string): ReactNode {
  const needed = requiredFields(schema)
    .filter((name) => name !== chosen)
    .join(", ");
  if (!chosen) return `Each item must be an object${needed && ` with ${needed}`}.`;
  const warning = `It also requires ${needed}. Pass objects as the whole input.`;
  return needed && <span className="text-warning">{warning}</span>;
}
