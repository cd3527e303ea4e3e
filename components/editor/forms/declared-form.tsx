import type { ReactNode } from "react";
import { kindOf } from "@/components/node-kinds";
import { useEditorState } from "../editor-context";
import { NumberField, ReferenceField, SwitchField, TextField } from "../fields/form-fields";
import { Section } from "../fields/section";
import { CredentialField } from "./credential-field";
import type { NodeFormProps } from "./node-form";

/** The fields that a kind lists. What else it says of each key decides the control. */
export function DeclaredForm(form: NodeFormProps): ReactNode {
  const kind = kindOf(useEditorState(({ nodes }) => nodes.get(form.nodeId)?.type ?? ""));
  const fields = kind.form?.map((field) => {
    const { name } = field;
    const props = { ...field, form };
    if (kind.links?.some((link) => link.path === name && link.kind === "credential"))
      return <CredentialField key={name} {...props} />;
    if (kind.references?.includes(name))
      return <ReferenceField key={name} bare keepsKey {...props} />;
    if (kind.templates?.includes(name)) return <ReferenceField key={name} {...props} />;
    if (typeof form.defaults[name] === "number") return <NumberField key={name} {...props} />;
    if (typeof form.defaults[name] === "boolean") return <SwitchField key={name} {...props} />;
    return <TextField key={name} {...props} />;
  });
  return <Section>{fields}</Section>;
}
