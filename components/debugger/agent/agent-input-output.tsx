import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import type { AgentStepInput } from "@/lib/ai/agent/records";
import { isJsonObject } from "@/lib/core/json";
import { parseStructure } from "@/lib/core/json-text";
import { InputOutput } from "../detail/input-output";
import { Figure, Figures, Section } from "../detail/pane";
import { OutputSection, ValueSection } from "../detail/value-section";
import type { OpenStep } from "../trace/trace";
import { agentInput } from "./agent-step";
import { DeclaredValues } from "./declared-values";

const LIMITS = [
  { key: "max_iterations", label: "Model turns", unit: "" },
  { key: "max_capability_calls", label: "Capability calls", unit: "" },
  { key: "timeout_minutes", label: "Whole step", unit: " min" },
  { key: "capability_timeout_minutes", label: "Each call", unit: " min" },
] as const;

export function AgentInputOutput({ node }: { node: OpenStep }): ReactNode {
  const input = agentInput(node.step);
  if (!input) return <InputOutput node={node} />;
  return (
    <>
      <Asked node={node} message={input.message} />
      <Answered node={node} />
      <Limits input={input} />
      <Disclosure label="The whole input and output, as JSON">
        <JsonView value={{ input, output: node.step.output }} openDepth={2} />
      </Disclosure>
    </>
  );
}

function Asked({ node, message }: { node: OpenStep; message: string }): ReactNode {
  const fields = node.declared?.inputs ?? {};
  const values = Object.keys(fields).length > 0 ? parseStructure(message) : null;
  if (!isJsonObject(values)) return <ValueSection title="Message" value={{ message }} />;
  return (
    <DeclaredValues
      title="Declared inputs"
      fields={fields}
      values={values}
      noteOf={(_name, { source }) => `← ${String(source)}`}
    />
  );
}

function Answered({ node: { step, declared } }: { node: OpenStep }): ReactNode {
  const fields = declared?.outputs ?? {};
  if (Object.keys(fields).length === 0 || step.error || !isJsonObject(step.output)) {
    return <OutputSection title="Answer" of={step} />;
  }
  return (
    <DeclaredValues
      title="Declared outputs"
      fields={fields}
      values={step.output}
      noteOf={(name) => `${step.node_id}.${name}`}
    />
  );
}

function Limits({ input }: { input: AgentStepInput }): ReactNode {
  return (
    <Section title="Effective limits">
      <Figures>
        {LIMITS.filter(({ key }) => typeof input[key] === "number").map(({ key, label, unit }) => (
          <Figure key={key} title={key} label={label}>
            {input[key]?.toLocaleString("en", { maximumSignificantDigits: 4 })}
            {unit}
          </Figure>
        ))}
      </Figures>
    </Section>
  );
}
