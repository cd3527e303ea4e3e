import type { ReactNode } from "react";
import type { OpenStep } from "../trace/trace";
import { OutputSection, ValueSection } from "./value-section";

export function InputOutput({ node: { step } }: { node: OpenStep }): ReactNode {
  return (
    <>
      {step.input !== null && <ValueSection title="Input" value={step.input} />}
      <OutputSection of={step} />
    </>
  );
}
