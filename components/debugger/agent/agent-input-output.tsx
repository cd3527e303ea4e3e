import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import type { AgentStepInput } from "@/lib/agent/records";
import { InputOutput } from "../detail/input-output";
import { Section } from "../detail/pane";
import { OutputSection, ValueSection } from "../detail/value-section";
import type { StepNode } from "../trace/trace";
import { agentInput } from "./agent-step";

const LIMITS = [
  { key: "max_iterations", label: "Model turns", unit: "" },
  { key: "max_capability_calls", label: "Capability calls", unit: "" },
  { key: "timeout_minutes", label: "Whole step", unit: " min" },
  { key: "capability_timeout_minutes", label: "Each call", unit: " min" },
] as const;

export function AgentInputOutput({ node }: { node: StepNode }): ReactNode {
  const input = agentInput(node.step);
  if (!input) return <InputOutput node={node} />;
  return (
    <>
      <ValueSection title="Message" value={{ message: input.message }} />
      <OutputSection title="Answer" of={node.step} />
      <Limits input={input} />
      <Disclosure label="The whole input, as JSON">
        <JsonView value={input} openDepth={1} />
      </Disclosure>
    </>
  );
}

function Limits({ input }: { input: AgentStepInput }): ReactNode {
  return (
    <Section title="Effective limits">
      <dl className="flex divide-x rounded-lg border">
        {LIMITS.filter(({ key }) => typeof input[key] === "number").map(({ key, label, unit }) => (
          <div key={key} title={key} className="flex-1 px-3 py-2">
            <dt className="text-xs text-ink-faint">{label}</dt>
            <dd className="font-medium tabular-nums">
              {input[key]?.toLocaleString("en", { maximumSignificantDigits: 4 })}
              {unit}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
