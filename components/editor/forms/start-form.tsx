import type { ReactNode } from "react";
import { inputSchemaOf } from "../document/node-kinds";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { SchemaFields } from "./schema-fields";

export function StartForm({ config, set }: NodeFormProps): ReactNode {
  return (
    <Section>
      <SchemaFields
        path="config.input_schema"
        label="Input fields"
        hint="A person fills these in as a form. An agent sees them as the arguments of a tool."
        schema={inputSchemaOf(config)}
        onChange={(schema) => set("input_schema", schema)}
      />
    </Section>
  );
}
