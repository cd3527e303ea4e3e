"use client";

import { Play } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useIsUploading } from "@/components/files/file-picker";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Field } from "@/components/ui/field";
import { optionsOf } from "@/components/editor/forms/options";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Textarea } from "@/components/ui/textarea";
import { useFocusOnProblem } from "@/components/use-focus-on-problem";
import { messageOf, type Problem } from "@/lib/core/errors";
import { isJsonObject, type JsonObject } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";
import { DEFAULT_INPUT_SCHEMA } from "@/lib/core/workflow/input-schema";
import { type Draft, fieldPaths, initialDraft, propertiesOf, toInput } from "./input-draft";
import { InputFields } from "./input-fields";

const VIEWS = optionsOf({ form: "Form", json: "JSON" });

interface InputFormProps {
  /** Start's `input_schema`, without the fields that are bound. Absent: one `message`. */
  schema: JsonObject | null | undefined;
  /** Read once, in place of the defaults. Change the `key` to fill the form again. */
  initialInput?: JsonObject;
  /** Why the server refused the last input. Each shows at the field that its path names. */
  problems?: readonly Problem[];
  onSubmit: (input: JsonObject) => void;
  pending?: boolean;
  className?: string;
}

export function InputForm(props: InputFormProps): ReactNode {
  const { problems = [], onSubmit, pending = false } = props;
  const schema = props.schema ?? DEFAULT_INPUT_SCHEMA;
  const [draft, setDraft] = useState<Draft>(() => props.initialInput ?? initialDraft(schema));
  // Null while the form is shown.
  const [json, setJson] = useState<string | null>(null);
  const [jsonError, setJsonError] = useState<string>();
  const { errors, unplaced } = placeProblems(
    problems,
    json === null ? fieldPaths(schema, draft) : [],
  );

  const isUploading = useIsUploading();
  const form = useFocusOnProblem(problems.map(({ message }) => message).join());

  function readInput(): JsonObject | null {
    if (json === null) return toInput(schema, draft);
    const read = readJsonObject(json);
    setJsonError(typeof read === "string" ? read : undefined);
    return typeof read === "string" ? null : read;
  }

  function show(view: "form" | "json"): void {
    const input = readInput();
    if (!input) return;
    setDraft(input);
    setJson(view === "json" ? JSON.stringify(input, null, 2) : null);
  }

  function submit(event: { preventDefault: () => void }): void {
    event.preventDefault();
    const input = pending || isUploading ? null : readInput();
    if (input) onSubmit(input);
  }

  function submitOnShortcut(event: KeyboardEvent): void {
    if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) submit(event);
  }

  return (
    <form
      ref={form}
      noValidate
      onSubmit={submit}
      onKeyDown={submitOnShortcut}
      className={cn("flex flex-col gap-4", props.className)}
    >
      {json !== null ? (
        <Field label="Input as JSON" error={jsonError}>
          <Textarea
            className="min-h-28 font-mono text-xs/5"
            spellCheck={false}
            value={json}
            onChange={(event) => setJson(event.target.value)}
          />
        </Field>
      ) : propertiesOf(schema).length > 0 ? (
        <InputFields schema={schema} draft={draft} onChange={setDraft} path="" errors={errors} />
      ) : (
        <p className="text-ink-muted">This workflow asks for no input.</p>
      )}
      {unplaced.length > 0 && (
        <Callout tone="danger">
          {unplaced.map((message, index) => (
            <p key={index}>{message}</p>
          ))}
        </Callout>
      )}
      <div className="flex items-center gap-2">
        <SegmentedControl
          label="Show the input as"
          className="mr-auto"
          options={VIEWS}
          value={json === null ? "form" : "json"}
          onValueChange={show}
        />
        <Button
          type="submit"
          variant="primary"
          loading={pending}
          disabled={isUploading}
          title="Ctrl+Enter or ⌘+Enter"
        >
          <Play />
          Run
        </Button>
      </div>
    </form>
  );
}

/** The object, or else what is wrong with the text. */
function readJsonObject(text: string): JsonObject | string {
  try {
    const value = parseExactly(text);
    return isJsonObject(value)
      ? value
      : 'The input must be an object, such as { "name": "value" }.';
  } catch (error) {
    return `This is not valid JSON: ${messageOf(error)}`;
  }
}

function placeProblems(
  problems: readonly Problem[],
  paths: string[],
): { errors: Map<string, string>; unplaced: string[] } {
  const drawn = new Set(paths);
  const errors = new Map<string, string>();
  const unplaced: string[] = [];
  for (const { path, message, node_id } of problems) {
    if (node_id !== null || !drawn.has(path)) unplaced.push(message);
    else errors.set(path, errors.has(path) ? `${errors.get(path)} ${message}` : message);
  }
  return { errors, unplaced };
}
