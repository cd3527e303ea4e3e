import type { ReactNode } from "react";
import { textOf } from "@/lib/core/json";
import { PathField } from "../fields/path-field";
import { ReferenceInput } from "../fields/reference-input";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";

export function ExtractForm({ config, set }: NodeFormProps): ReactNode {
  return (
    <Section>
      <PathField
        path="config.source"
        label="File"
        hint="A file field of Start, or a download. PDF, Word, HTML and text give their text. CSV and Excel also give tables."
      >
        <ReferenceInput
          bare
          placeholder="input.document"
          value={textOf(config.source)}
          onChange={(source) => set("source", source)}
        />
      </PathField>
    </Section>
  );
}
