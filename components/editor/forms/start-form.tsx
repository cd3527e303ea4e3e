import type { ReactNode } from "react";
import { objectOf, type JsonObject } from "@/lib/core/json";
import { inputSchemaOf } from "@/lib/nodes/start/kind";
import { bindingsOfFields } from "../document/bindings";
import { Section } from "../fields/section";
import { BindingsSection } from "./bindings-section";
import type { NodeFormProps } from "./node-form";
import { SchemaFields } from "./schema-fields";

export function StartForm(form: NodeFormProps): ReactNode {
  const { config, set } = form;
  const schema = inputSchemaOf(config);

  function change(next: JsonObject): void {
    set("input_schema", next);
    if (config.bindings) set("bindings", bindingsOfFields(objectOf(config.bindings), schema, next));
  }

  return (
    <>
      <Section>
        <SchemaFields
          path="config.input_schema"
          within={[]}
          label="Input fields"
          hint="A person fills these in as a form. An agent sees them as the arguments of a tool."
          schema={schema}
          onChange={change}
        />
      </Section>
      <BindingsSection {...form} />
    </>
  );
}
