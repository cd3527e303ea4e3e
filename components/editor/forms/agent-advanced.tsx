import type { ReactNode } from "react";
import { keyInWords } from "../document/wording";
import { NumberField } from "../fields/form-fields";
import { FoldedSection } from "../fields/section";
import { COMPRESSION_THRESHOLD } from "./agent-defaults";
import type { NodeFormProps } from "./node-form";

export interface Limit {
  name: string;
  label: string;
  hint: string;
  placeholder?: string;
}

const COMPRESSION: Limit = {
  name: "context_compression_threshold",
  label: "Context compression threshold",
  hint: `Characters of history, past which it is summarised. Empty is ${COMPRESSION_THRESHOLD.toLocaleString("en")}, and 0 is never.`,
  placeholder: String(COMPRESSION_THRESHOLD),
};

/** The limits of one kind of agent, and then those that every kind has. */
export function AgentAdvanced(props: { form: NodeFormProps; limits: Limit[] }): ReactNode {
  const { form } = props;
  const limits = [...props.limits, COMPRESSION];
  const changed = limits.filter(({ name }) => (form.config[name] ?? null) !== null);
  const summary = changed.map(({ name }) => keyInWords(name)).join(", ");
  return (
    <FoldedSection title="Advanced" summary={summary ? `Sets ${summary}` : "Default limits"}>
      {limits.map((limit) => (
        <NumberField key={limit.name} form={form} {...limit} />
      ))}
    </FoldedSection>
  );
}
