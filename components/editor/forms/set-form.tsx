import type { ReactNode } from "react";
import { objectOf } from "@/lib/core/json";
import { managersOf } from "../document/teams";
import { useEditorState } from "../editor-context";
import { FieldGroup } from "../fields/path-field";
import { Section } from "../fields/section";
import { ValueRows } from "../fields/value-rows";
import type { NodeFormProps } from "./node-form";

export function SetForm({ nodeId, config, set }: NodeFormProps): ReactNode {
  const values = objectOf(config.values);
  const isManaged = useEditorState(({ document }) => managersOf(document).has(nodeId));
  const example = `{{ ${nodeId}.${Object.keys(values)[0] ?? "name"} }}`;
  return (
    <Section>
      <FieldGroup
        path="config.values"
        label="Values"
        hint={
          isManaged
            ? "Its result: the value named response, or else all of them."
            : `Later nodes read them as ${example}.`
        }
      >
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
