import type { ReactNode } from "react";
import { isJsonObject } from "@/lib/core/json";
import { FieldGroup } from "../fields/path-field";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { ShapedValue } from "./shaped-value";

const PREVIOUS = {
  label: "Previous step",
  hint: "It gives back the output of the step before, as it is.",
};

export function EndForm({ config, set }: NodeFormProps): ReactNode {
  return (
    <Section>
      <FieldGroup
        path="config.output"
        label="Output"
        hint="What the caller gets, be it a person or an agent."
        quiet={!isJsonObject(config.output)}
      >
        <ShapedValue
          path="config.output"
          label="output"
          absent={PREVIOUS}
          value={config.output}
          onChange={(value) => set("output", value)}
        />
      </FieldGroup>
    </Section>
  );
}
