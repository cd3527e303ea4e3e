import type { ReactNode } from "react";
import type { JsonObject } from "@/lib/core/json";
import { into } from "@/lib/core/workflow/reference";
import { updateConfig } from "../document/edits";
import { useEditorState } from "../editor-context";
import { ChoiceField, NumberField, ParsedField, ReferenceField } from "../fields/form-fields";
import { readNumeric } from "../fields/readers";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { optionsOf } from "./options";

const MODES = optionsOf({ seconds: "A while", until: "A time", callback: "A callback" });
const FIRST_VALUES: Record<string, JsonObject> = {
  seconds: { seconds: 60 },
  until: { until: "" },
  callback: { callback: true },
};

export function WaitForm(form: NodeFormProps): ReactNode {
  const { config, nodeId } = form;
  const edit = useEditorState((state) => state.edit);
  const timed = config.until === undefined ? "seconds" : "until";
  const mode = config.callback ? "callback" : timed;

  function choose(next: string): void {
    const keys = [...Object.keys(FIRST_VALUES), "timeout_seconds"];
    const others = Object.entries(config).filter(([key]) => !keys.includes(key));
    edit(updateConfig(nodeId, () => ({ ...Object.fromEntries(others), ...FIRST_VALUES[next] })));
  }

  return (
    <Section>
      <ChoiceField
        form={form}
        name="callback"
        label="Wait for"
        options={MODES}
        value={mode}
        onChange={choose}
      />
      {mode === "seconds" && (
        <ParsedField
          form={form}
          name="seconds"
          label="Seconds"
          hint="A number, or a reference in {{ }}. Saved tests skip the wait."
          read={(text) => (text.includes("{{") ? { value: text } : readNumeric(text))}
        />
      )}
      {mode === "until" && (
        <ReferenceField
          singleLine
          keepsKey
          form={form}
          name="until"
          label="Until"
          placeholder="2030-05-01T09:00:00+02:00"
          hint="With its offset. A time in the past does not wait."
        />
      )}
      {mode === "callback" && (
        <>
          <p className="text-xs text-ink-faint">
            Have an earlier node send <code>{`{{ ${into("run.callbacks", nodeId)} }}`}</code> to the
            other system. What that posts there becomes <code>body</code>.
          </p>
          <NumberField
            form={form}
            name="timeout_seconds"
            label="Timeout in seconds"
            placeholder="Never"
            hint="With no callback by then, the step fails."
          />
        </>
      )}
    </Section>
  );
}
