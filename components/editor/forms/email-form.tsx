import type { ReactNode } from "react";
import { asText } from "@/lib/core/json";
import { NumberField, ReferenceField, type KeyProps } from "../fields/form-fields";
import { FoldedSection, Section } from "../fields/section";
import { AttachmentsSection } from "./attachments-section";
import { CredentialField } from "./credential-field";
import type { NodeFormProps } from "./node-form";

export function EmailForm(form: NodeFormProps): ReactNode {
  return (
    <>
      <Section>
        <CredentialField form={form} label="Mail server" types={["smtp"]} />
        <AddressField form={form} name="to" label="To" hint="Separate addresses with commas." />
        <ReferenceField singleLine keepsKey form={form} name="subject" label="Subject" />
        <ReferenceField
          form={form}
          name="body"
          label="Body"
          hint="Markdown. The value of a reference stays plain text, unless it is the whole body."
          className="min-h-32"
        />
      </Section>
      <AttachmentsSection {...form} hint="Files of this run to send with it." whenEmpty="None" />
      <FoldedSection title="Advanced">
        <AddressField form={form} name="from" label="From" hint="By default, the credential’s." />
        <AddressField form={form} name="cc" label="Cc" />
        <AddressField form={form} name="bcc" label="Bcc" />
        <AddressField form={form} name="reply_to" label="Reply to" />
        <ReferenceField
          singleLine
          form={form}
          name="in_reply_to"
          label="In reply to"
          hint="The Message-ID of a mail that this one answers."
        />
        <NumberField form={form} name="timeout_seconds" label="Timeout in seconds" />
      </FoldedSection>
    </>
  );
}

/** A document may hold a list, which is shown and edited as one text. */
function AddressField({ form, ...props }: KeyProps): ReactNode {
  const text = [form.config[props.name] ?? []].flat().map(asText).join(", ");
  const shown = { ...form, config: { ...form.config, [props.name]: text } };
  return <ReferenceField singleLine form={shown} {...props} />;
}
