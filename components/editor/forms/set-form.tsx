import type { ReactNode } from "react";
import { objectOf } from "../document/values";
import { FieldGroup } from "../fields/path-field";
import { Section } from "../fields/section";
import { ValueRows } from "../fields/value-rows";
import type { NodeFormProps } from "./node-form";

export function SetForm({ nodeId, config, set }: NodeFormProps): ReactNode {
  const values = objectOf(config.values);
  const example = `{{ ${nodeId}.${Object.keys(values)[0] ?? "name"} }}`;
  return (
    <Section>
      <FieldGroup path="config.values" label="Values" hint={`Later nodes read them as ${example}.`}>
        <ValueRows
          path="config.values"
          noun="value"
          values={values}
          onChange={(next) => set("values", next)}
        />
      </FieldGroup>
    </Section>
  );
}
