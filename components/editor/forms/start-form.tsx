import type { ReactNode } from "react";
import type { JsonObject } from "@/lib/contract/json";
import { propertiesOf } from "@/lib/workflow/input-schema";
import { inputSchemaOf } from "../document/node-kinds";
import { setField, setRequired } from "../document/schema-fields";
import { freeName } from "../document/values";
import { FieldGroup } from "../fields/path-field";
import { AddRow } from "../fields/row-buttons";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { SchemaField } from "./schema-field";

export function StartForm({ config, set }: NodeFormProps): ReactNode {
  const schema = inputSchemaOf(config);
  const names = Object.keys(propertiesOf(schema));
  const change = (next: JsonObject): void => set("input_schema", next);

  function add(): void {
    const name = freeName("field", names);
    change(setRequired(setField(schema, name, { type: "string" }), name, true));
  }

  return (
    <Section>
      <FieldGroup
        path="config.input_schema"
        label="Input fields"
        hint="A person fills these in as a form. An agent sees them as the arguments of a tool."
      >
        {names.map((name, index) => (
          <SchemaField key={index} index={index} name={name} schema={schema} onChange={change} />
        ))}
        <AddRow label="Add field" onAdd={add} />
      </FieldGroup>
    </Section>
  );
}
