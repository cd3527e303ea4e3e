import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { Checkbox } from "@/components/ui/checkbox";
import { Field, FieldError } from "@/components/ui/field";
import { optionsOf } from "../forms/options";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { setNodeKey } from "../document/edits";
import { memoryKeys, namedKeys } from "../document/teams";
import { useEditorState } from "../editor-context";
import { useFieldError } from "../fields/field-scope";

const SCOPES = optionsOf({ all: "All keys", some: "Chosen" });

interface KeysFieldProps {
  node: DocumentNode;
  name: "read_keys" | "write_keys";
  label: string;
}

export function KeysField({ node, name, label }: KeysFieldProps): ReactNode {
  const edit = useEditorState((state) => state.edit);
  const known = useEditorState(useShallow(({ document }) => memoryKeys(document, node.id)));
  const problem = useFieldError(name);
  const keys = namedKeys(node, name);
  const change = (next: string[] | undefined): void => edit(setNodeKey(node.id, name, next));
  return (
    <div role="group" aria-label={label} data-path={name} className="flex flex-col gap-2">
      <div className="flex items-center justify-between">
        <span className="font-medium">{label}</span>
        <SegmentedControl
          label={`Keys that it ${label.toLowerCase()}`}
          options={SCOPES}
          value={keys ? "some" : "all"}
          onValueChange={(scope) => change(scope === "all" ? undefined : known)}
        />
      </div>
      {keys && (
        <div className="flex flex-wrap gap-x-4 gap-y-2 rounded-lg border bg-subtle px-2.5 py-2">
          {[...new Set([...known, ...keys])].map((key) => (
            <Field key={key} inline label={<code className="text-xs font-normal">{key}</code>}>
              <Checkbox
                checked={keys.includes(key)}
                onCheckedChange={(on) =>
                  change(on ? [...keys, key] : keys.filter((it) => it !== key))
                }
              />
            </Field>
          ))}
          {known.length + keys.length === 0 && (
            <p className="text-xs text-ink-faint">Each worker brings a key.</p>
          )}
        </div>
      )}
      {problem && <FieldError>{problem}</FieldError>}
    </div>
  );
}
