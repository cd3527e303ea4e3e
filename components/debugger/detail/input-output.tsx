import type { ReactNode } from "react";
import type { StepNode } from "../trace/trace";
import { OutputSection, ValueSection } from "./value-section";

export function InputOutput({ node: { step } }: { node: StepNode }): ReactNode {
  return (
    <>
      {step.input !== null && <ValueSection title="Input" value={step.input} />}
      <OutputSection of={step} />
    </>
  );
}
