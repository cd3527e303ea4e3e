import type { ReactNode } from "react";
import { objectOf, textOf, type JsonObject } from "@/lib/core/json";
import { propertiesOf, requiredFields } from "@/lib/core/workflow/input-schema";
import { fieldOf } from "../document/schema-fields";
import { ChoiceField, NumberField, ReferenceField } from "../fields/form-fields";
import { FieldRows } from "../fields/path-field";
import { Section } from "../fields/section";
import { usePickedWorkflow, WorkflowPicker } from "../fields/workflow-picker";
import { CalleeInput } from "./callee-input";
import type { NodeFormProps } from "./node-form";

const ON_ERROR = [
  { value: "fail", label: "Fail the step", description: "The items still going are cancelled" },
  {
    value: "continue",
    label: "Go on",
    description: "Its result is null, and it is listed in errors",
  },
];

/** Stands for the choice of an `input`. No field is likely to have this name. */
const MAPPED = "{{ input }}";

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
  const published = usePickedWorkflow(form.config.workflow_id)?.published?.input_schema;
  const schema = published ?? {};
  const chosen = textOf(form.config.item_field);
  const fields = Object.keys(propertiesOf(schema)).map((name) => ({
    value: name,
    label: `The field ${name}`,
    description: textOf(fieldOf(schema, name).description),
  }));
  const { input = null } = form.config;

  function choose(value: string): void {
    form.set("item_field", value === MAPPED ? undefined : value || undefined);
    form.set("input", value === MAPPED ? {} : undefined);
  }

  return (
    <>
      <ChoiceField
        form={form}
        name="item_field"
        label="Pass each item as"
        hint={
          input === null
            ? itemHint(schema, chosen)
            : "Use {{ item }}, {{ item.id }} and {{ index }} beside any other reference."
        }
        options={[
          { value: "", label: "The whole input" },
          ...fields,
          { value: MAPPED, label: "Fields that I fill in" },
        ]}
        placeholder={`The field ${chosen}`}
        value={input === null ? chosen : MAPPED}
        onChange={choose}
      />
      {typeof input === "string" && (
        <ReferenceField form={form} name="input" label="The whole input" />
      )}
      {input !== null && typeof input !== "string" && (
        <FieldRows path="config.input">
          <CalleeInput
            schema={published ?? null}
            values={objectOf(input)}
            onChange={(values) => form.set("input", values)}
          />
        </FieldRows>
      )}
    </>
  );
}

function itemHint(schema: JsonObject, chosen: string): ReactNode {
  const needed = requiredFields(schema)
    .filter((name) => name !== chosen)
    .join(", ");
  if (!chosen) return `Each item must be an object${needed && ` with ${needed}`}.`;
  const warning = `It also requires ${needed}. Pass objects as the whole input, or fill in the fields.`;
  return needed && <span className="text-warning">{warning}</span>;
}
