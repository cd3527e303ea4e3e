import type { ReactNode } from "react";
import { OPERATION_LABELS } from "@/lib/nodes/store/kind";
import { updateConfig } from "../document/edits";
import { useEditorState } from "../editor-context";
import { AnyValueField } from "../fields/any-value-field";
import { ChoiceField, ReferenceField, TextField } from "../fields/form-fields";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { optionsOf } from "./options";

const OPERATIONS = optionsOf(OPERATION_LABELS);

export function StoreForm(form: NodeFormProps): ReactNode {
  const { operation } = form.config;
  const edit = useEditorState((state) => state.edit);

  /** A field that is no longer shown could not be mended. */
  function choose(next: string): void {
    const { value: _value, default: _default, items: _items, by: _by, ...rest } = form.config;
    edit(updateConfig(form.nodeId, () => ({ ...rest, operation: next })));
  }

  return (
    <Section>
      <ChoiceField
        form={form}
        name="operation"
        label="Operation"
        options={OPERATIONS}
        onChange={choose}
      />
      <ReferenceField
        singleLine
        keepsKey
        form={form}
        name="key"
        label="Key"
        placeholder="last_export"
        hint="All the project’s workflows share the keys. See them under Settings, Store."
      />
      {operation === "get" && (
        <AnyValueField
          form={form}
          name="default"
          label="Default"
          hint="For a key that has no value."
        />
      )}
      {operation === "set" && <AnyValueField form={form} name="value" label="Value" />}
      {operation === "filter_new" && (
        <>
          <ReferenceField
            bare
            form={form}
            name="items"
            label="List"
            placeholder="fetch.body.rows"
            hint="Its new items are remembered if the run succeeds. A run of a draft remembers none."
          />
          <TextField
            code
            form={form}
            name="by"
            label="Field that identifies an item"
            placeholder="id"
            hint="Without one, an item is new if anything in it differs."
          />
        </>
      )}
    </Section>
  );
}
