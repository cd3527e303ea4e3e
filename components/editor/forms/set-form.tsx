import type { ReactNode } from "react";
import { objectOf } from "@/lib/core/json";
import { managersOf } from "../document/teams";
import { useEditorState } from "../editor-context";
import { ValuesField } from "../fields/form-fields";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";

export function SetForm(form: NodeFormProps): ReactNode {
  const { nodeId, config } = form;
  const values = objectOf(config.values);
  const isManaged = useEditorState(({ document }) => managersOf(document).has(nodeId));
  const example = `{{ ${nodeId}.${Object.keys(values)[0] ?? "name"} }}`;
  return (
    <Section>
      <ValuesField
        areOutputs
        form={form}
        name="values"
        label="Values"
        noun="value"
        hint={
          isManaged
            ? "Its result: the value named response, or else all of them."
            : `Later nodes read them as ${example}.`
        }
      />
    </Section>
  );
}
