import type { ReactNode } from "react";
import type { Json } from "@/lib/core/json";
import { ParsedInput } from "../fields/parsed-input";
import { PathField } from "../fields/path-field";
import { optional, readNumeric, showPlain } from "../fields/readers";
import type { NodeFormProps } from "./node-form";

interface NumberFieldProps {
  form: Omit<NodeFormProps, "nodeId">;
  /** The path of the object that `form` edits. */
  within?: string;
  name: string;
  label: string;
  hint?: string;
  /** What empty means, where `form` has no default to show. */
  placeholder?: string;
}

/** Left empty, it shows the default and leaves the key out. */
export function NumberField(props: NumberFieldProps): ReactNode {
  const { form, within = "config", name, label, hint, placeholder } = props;
  const path = `${within}.${name}`;
  return (
    <PathField path={path} label={label} hint={hint}>
      <ParsedInput<Json | undefined>
        path={path}
        className="w-28 tabular-nums"
        placeholder={placeholder ?? showPlain(form.defaults[name])}
        value={form.config[name] ?? undefined}
        onChange={(value) => form.set(name, value)}
        show={showPlain}
        read={optional(readNumeric)}
      />
    </PathField>
  );
}
