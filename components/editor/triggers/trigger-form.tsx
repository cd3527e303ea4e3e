import { type ReactNode, useState } from "react";
import { withLabel } from "@/components/form-errors";
import { type Draft, initialDraft, propertiesOf, toInput } from "@/components/run/input-draft";
import { InputFields } from "@/components/run/input-fields";
import { DialogForm } from "@/components/ui/dialog-form";
import { InputField } from "@/components/ui/input";
import type { Problem } from "@/lib/core/errors";
import { textOf, type Json, type JsonObject } from "@/lib/core/json";
import { check } from "@/lib/core/parse";
import { DEFAULT_INPUT_SCHEMA } from "@/lib/core/workflow/input-schema";
import { triggerDefinition, triggerSchema } from "@/lib/core/workflow/triggers";
import { unlessEmpty, withKey } from "../document/values";
import { useEditor } from "../editor-context";
import { startSchema } from "../state/start-node";
import { editorOf, knownType } from "./trigger-editors";

interface TriggerFormProps {
  initial: JsonObject;
  /** The ids of the other triggers. */
  taken: string[];
  isNew: boolean;
  onSave: (entry: JsonObject) => void;
}

/** The input is judged by the server, whose verdict shows on the trigger's card. */
export function TriggerForm({ initial, taken, isNew, onSave }: TriggerFormProps): ReactNode {
  const { store } = useEditor();
  const [schema] = useState(() => startSchema(store.getState()) ?? DEFAULT_INPUT_SCHEMA);
  const [entry, setEntry] = useState(initial);
  const [input, setInput] = useState<Draft>(() => initial.input ?? initialDraft(schema));
  const [problems, setProblems] = useState<Pick<Problem, "path" | "message">[]>([]);
  const { Fields, keys } = editorOf(entry.type);
  const definition = triggerDefinition(knownType(entry.type));
  const errors = new Map(
    problems.map(({ path, message }) => [
      path,
      withLabel(message, path, path === "id" ? "The name" : "It") ?? "",
    ]),
  );
  const unplaced = problems.filter(({ path }) => path !== "id" && !keys.includes(path));

  function set(key: string, value: Json | undefined): void {
    setEntry(withKey(entry, key, value));
    setProblems([]);
  }

  function submit(): void {
    const values = definition.input ? toInput(schema, input) : {};
    const next = withKey(entry, "input", unlessEmpty(values));
    const checked = check(triggerSchema, next);
    const duplicate = { path: "id", message: "Another trigger has this name." };
    if (!checked.ok) setProblems(checked.problems);
    else if (taken.includes(checked.value.id)) setProblems([duplicate]);
    else onSave(next);
  }

  return (
    <DialogForm
      submitLabel={isNew ? "Add trigger" : "Save trigger"}
      onSubmit={submit}
      fieldErrors={Object.fromEntries(errors)}
      error={unplaced.map(({ message }) => message).join(" ")}
    >
      <InputField
        label="Name"
        error={errors.get("id")}
        hint={
          !isNew &&
          definition.delivery &&
          entry.id !== initial.id &&
          "A new name means a new address."
        }
        spellCheck={false}
        value={textOf(entry.id)}
        onValueChange={(text) => set("id", text.replaceAll(" ", "-"))}
      />
      <Fields entry={entry} errors={errors} set={set} />
      {definition.input && propertiesOf(schema).length > 0 && (
        <section aria-label="Input" className="flex flex-col gap-3 border-t pt-4">
          <h3 className="font-semibold">Input of every run</h3>
          <InputFields
            schema={schema}
            draft={input}
            onChange={setInput}
            path=""
            errors={new Map()}
          />
        </section>
      )}
    </DialogForm>
  );
}
