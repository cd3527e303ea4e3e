import type { ReactNode } from "react";
import { Select } from "@/components/ui/select";
import { textOf, type JsonObject } from "@/lib/core/json";
import { propertiesOf, requiredFields } from "@/lib/core/workflow/input-schema";
import { fieldOf } from "../document/schema-fields";
import { PathField } from "../fields/path-field";
import { ReferenceInput } from "../fields/reference-input";
import { Section } from "../fields/section";
import { usePickedWorkflow, WorkflowPicker } from "../fields/workflow-picker";
import type { NodeFormProps } from "./node-form";
import { NumberField } from "./number-field";

const ON_ERROR = [
  { value: "fail", label: "Fail the step", description: "The items still going are cancelled" },
  {
    value: "continue",
    label: "Go on",
    description: "Its result is null, and it is listed in errors",
  },
];

export function ForEachForm(form: NodeFormProps): ReactNode {
  const { config, set } = form;
  return (
    <>
      <Section>
        <PathField path="config.source" label="List" hint="The results come back in its order.">
          <ReferenceInput
            bare
            placeholder="input.orders"
            value={textOf(config.source)}
            onChange={(source) => set("source", source)}
          />
        </PathField>
        <WorkflowPicker
          path="config.workflow_id"
          label="Workflow to run for each item"
          value={config.workflow_id}
          onChange={(id) => set("workflow_id", id)}
        />
        <ItemField {...form} />
      </Section>
      <Section>
        <PathField path="config.on_item_error" label="When an item fails">
          <Select
            options={ON_ERROR}
            value={textOf(config.on_item_error) || "fail"}
            onValueChange={(it) => set("on_item_error", it === "fail" ? undefined : it)}
          />
        </PathField>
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

function ItemField({ config, set }: NodeFormProps): ReactNode {
  const schema = usePickedWorkflow(config.workflow_id)?.published?.input_schema ?? {};
  const chosen = textOf(config.item_field);
  const fields = Object.keys(propertiesOf(schema)).map((name) => ({
    value: name,
    label: `The field ${name}`,
    description: textOf(fieldOf(schema, name).description),
  }));
  return (
    <PathField path="config.item_field" label="Pass each item as" hint={itemHint(schema, chosen)}>
      <Select
        options={[{ value: "", label: "The whole input" }, ...fields]}
        placeholder={`The field ${chosen}`}
        value={chosen}
        onValueChange={(name) => set("item_field", name || undefined)}
      />
    </PathField>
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
