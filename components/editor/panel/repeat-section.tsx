import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Switch } from "@/components/ui/switch";
import { objectOf, type JsonObject } from "@/lib/core/json";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { setNodeKey } from "../document/edits";
import { useEditorState } from "../editor-context";
import { useFieldError } from "../fields/field-scope";
import { formOf } from "../fields/form";
import { NumberField } from "../fields/form-fields";
import { FoldedSection } from "../fields/section";
import { ConditionRule } from "../forms/condition-rule";

const DEFAULTS = { every_seconds: 10, max_attempts: 30 };

export function RepeatSection({ node }: { node: DocumentNode }): ReactNode {
  const edit = useEditorState((state) => state.edit);
  const problem = useFieldError("repeat", { exact: true });
  const change = (repeat?: JsonObject): void =>
    edit(
      setNodeKey(node.id, "repeat", repeat),
      repeat && node.repeat ? `${node.id} repeat` : undefined,
    );
  const form = formOf("repeat", objectOf(node.repeat), change, DEFAULTS);
  const { until } = form.config;
  const first = { until: { left: node.id, op: "eq", right: "" } };
  return (
    <FoldedSection title="Repeat" summary={node.repeat ? "Until a rule holds" : "Runs once"}>
      <div data-path="repeat" className="flex flex-col gap-3.5">
        <Field
          inline
          label="Repeat until a rule holds"
          hint={`For polling. The rule reads this node’s output as ${node.id}.`}
          error={problem}
        >
          <Switch
            checked={Boolean(node.repeat)}
            onCheckedChange={(on) => change(on ? first : undefined)}
          />
        </Field>
        {node.repeat && (
          <>
            <ConditionRule
              path="repeat.until"
              number={1}
              rule={
                typeof until === "string" ? { left: until, op: "eq", right: true } : objectOf(until)
              }
              onChange={(rule) => form.set("until", rule)}
              onRemove={() => change(undefined)}
            />
            <div className="grid grid-cols-2 gap-2">
              <NumberField form={form} name="every_seconds" label="Every, in seconds" />
              <NumberField
                form={form}
                name="max_attempts"
                label="Max attempts"
                hint="Then the step fails."
              />
            </div>
          </>
        )}
      </div>
    </FoldedSection>
  );
}
