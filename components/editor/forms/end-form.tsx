import type { ReactNode } from "react";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { ShapedField } from "./shaped-field";

const PREVIOUS = {
  label: "Previous step",
  hint: "It gives back the output of the step before, as it is.",
};

export function EndForm(form: NodeFormProps): ReactNode {
  return (
    <Section>
      <ShapedField
        form={form}
        name="output"
        label="Output"
        hint="What the caller gets, be it a person or an agent."
        absent={PREVIOUS}
      />
    </Section>
  );
}
