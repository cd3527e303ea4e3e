import type { ReactNode } from "react";
import { pathOf } from "./form";
import type { KeyProps } from "./form-fields";
import { TypedValue } from "./typed-value";

/** A key that takes any JSON, with references in its texts. */
export function AnyValueField({ form, name, label, hint }: KeyProps): ReactNode {
  return (
    <div role="group" aria-label={label} className="flex flex-col gap-1.5">
      <TypedValue
        path={pathOf(form, name)}
        name={label.toLowerCase()}
        before={<span className="flex-1 self-center font-medium">{label}</span>}
        value={form.config[name]}
        onChange={(value) => form.set(name, value)}
      />
      {hint && <p className="text-xs text-ink-faint">{hint}</p>}
    </div>
  );
}
