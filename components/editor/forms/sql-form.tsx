import type { ReactNode } from "react";
import { DATABASE_TYPES } from "@/lib/nodes/sql/kind";
import { NumberField, ReferenceField } from "../fields/form-fields";
import { FoldedSection, Section } from "../fields/section";
import { CredentialField } from "./credential-field";
import type { NodeFormProps } from "./node-form";

export function SqlForm(form: NodeFormProps): ReactNode {
  return (
    <>
      <Section>
        <CredentialField form={form} label="Database" types={DATABASE_TYPES} />
        <ReferenceField
          keepsKey
          form={form}
          name="query"
          label="Query"
          hint="One statement. Each reference is sent apart from it, as a value, and needs no quotes."
          placeholder="SELECT * FROM orders WHERE id = {{ input.id }}"
          className="min-h-32 font-mono text-xs"
        />
      </Section>
      <FoldedSection title="Advanced">
        <NumberField
          form={form}
          name="max_rows"
          label="Most rows"
          hint="A query that gives more fails the step."
        />
        <NumberField form={form} name="timeout_seconds" label="Timeout in seconds" />
      </FoldedSection>
    </>
  );
}
