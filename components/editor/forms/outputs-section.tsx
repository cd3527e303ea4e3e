import type { ReactNode } from "react";
import { outputContract } from "@/lib/ai/agent/output-contract";
import { objectOf, type JsonObject } from "@/lib/core/json";
import { into } from "@/lib/core/workflow/reference";
import { freeName, unlessEmpty, withKey } from "../document/values";
import { FieldRows } from "../fields/path-field";
import { AddRow } from "../fields/row-buttons";
import { FoldedSection } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { OutputReference, OutputRow } from "./output-row";

export function OutputsSection({ nodeId, config, set }: NodeFormProps): ReactNode {
  const fields = objectOf(config.output_fields);
  const names = Object.keys(fields);

  function change(name: string, field: JsonObject | undefined): void {
    const next = withKey(fields, name, field);
    set("output_fields", unlessEmpty(next));
  }

  return (
    <FoldedSection
      title="Outputs"
      summary={names.join(", ") || into(nodeId, "response")}
      startsOpen={names.length > 0}
    >
      <FieldRows path="config.output_fields">
        <p className="text-xs text-ink-faint">{contractInWords(fields)}</p>
        {names.length === 0 && (
          <div className="rounded-lg border bg-subtle px-2 py-0.5">
            <OutputReference reference={into(nodeId, "response")} />
          </div>
        )}
        {names.map((name, index) => (
          <OutputRow
            key={index}
            index={index}
            name={name}
            taken={names}
            reference={into(nodeId, name)}
            field={objectOf(fields[name])}
            onChange={(field) => change(name, field)}
          />
        ))}
        <AddRow
          label="Add output"
          onAdd={() => change(freeName("output", names), { type: "string" })}
        />
      </FieldRows>
    </FoldedSection>
  );
}

function contractInWords(fields: JsonObject): string {
  const entries = Object.entries(fields).map(([name, field]) => [name, objectOf(field)] as const);
  if (entries.length === 0) {
    return "The reply is taken as prose. Declare outputs to get fields that a Condition can test.";
  }
  const how =
    "prose" in outputContract(Object.fromEntries(entries))
      ? "One plain text field: the reply is taken as prose."
      : "The model is asked for structured output, which is checked against these.";
  return `${how} References follow a rename.`;
}
