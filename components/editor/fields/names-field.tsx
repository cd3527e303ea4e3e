import type { ReactNode } from "react";
import { NamesInput } from "@/components/ui/names-input";
import { listOf, textOf } from "@/lib/core/json";
import { unlessEmpty } from "../document/values";
import { KeyField, type KeyProps } from "./form-fields";

/** A key that holds groups or tags. With none, the key is left out. */
export function NamesField(
  props: KeyProps & { known?: string[]; placeholder?: string },
): ReactNode {
  const { form, name, known, placeholder } = props;
  return (
    <KeyField {...props}>
      <NamesInput
        {...{ known, placeholder }}
        value={listOf(form.config[name]).map(textOf)}
        onChange={(names) => form.set(name, unlessEmpty(names))}
      />
    </KeyField>
  );
}
