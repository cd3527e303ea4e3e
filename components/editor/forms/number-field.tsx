import type { ReactNode } from "react";
import type { Json } from "@/lib/contract/json";
import { ParsedInput } from "../fields/parsed-input";
import { PathField } from "../fields/path-field";
import { optional, readNumeric, showPlain } from "../fields/readers";
import type { NodeFormProps } from "./node-form";

interface NumberFieldProps {
  form: NodeFormProps;
  name: string;
  label: string;
  hint?: string;
}

/** Left empty, it shows the default and leaves the key out. */
export function NumberField({ form, name, label, hint }: NumberFieldProps): ReactNode {
  const path = `config.${name}`;
  return (
    <PathField path={path} label={label} hint={hint}>
      <ParsedInput<Json | undefined>
        path={path}
        className="w-28 tabular-nums"
        placeholder={showPlain(form.defaults[name])}
        value={form.config[name]}
        onChange={(value) => form.set(name, value)}
        show={showPlain}
        read={optional(readNumeric)}
      />
    </PathField>
  );
}
