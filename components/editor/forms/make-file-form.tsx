import type { ReactNode } from "react";
import { listOf, textOf } from "@/lib/core/json";
import { AnyValueField } from "../fields/any-value-field";
import { ChoiceField, ParsedField, ReferenceField } from "../fields/form-fields";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { optionsOf } from "./options";

const FORMATS = optionsOf({
  "": "By the file’s name",
  xlsx: "Excel workbook, from rows",
  csv: "CSV, from rows",
  text: "Text",
  base64: "Any file, from base64",
});

export function MakeFileForm(form: NodeFormProps): ReactNode {
  return (
    <Section>
      <ReferenceField singleLine keepsKey form={form} name="file_name" label="File name" />
      <ChoiceField form={form} name="format" label="Format" options={FORMATS} />
      <AnyValueField
        form={form}
        name="content"
        label="Content"
        hint="Text, or a list of rows such as {{ query.rows }}."
      />
      <ParsedField
        multiline
        form={form}
        name="columns"
        label="Columns"
        placeholder="All"
        hint="One on each line, in the order that you want."
        show={(columns) => listOf(columns).map(textOf).join("\n")}
        read={(text) => ({ value: text.split("\n").filter((line) => line.trim()) })}
      />
    </Section>
  );
}
