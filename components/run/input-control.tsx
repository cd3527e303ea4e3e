"use client";

import type { ReactNode } from "react";
import { FilePicker } from "@/components/files/file-picker";
import { toLocalTime } from "@/components/ui/format-time";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Switch } from "@/components/ui/switch";
import { Textarea } from "@/components/ui/textarea";
import { type FileValue, isFileValue } from "@/lib/core/file";
import type { Json, JsonObject } from "@/lib/core/json";
import { typesOf } from "@/lib/core/workflow/input-schema";
import { type Draft, kindOf, readNumber, readTyped, textOf, Typed } from "./input-draft";

const LONG_TEXT = 200;

export interface ControlProps {
  name: string;
  schema: JsonObject;
  required: boolean;
  draft: Draft;
  onChange: (draft: Draft) => void;
}

/** The control for one value that is neither a group nor a list. */
export function InputControl(props: ControlProps): ReactNode {
  const { schema, draft, onChange } = props;
  switch (kindOf(schema)) {
    case "text":
      return <TextControl {...props} />;
    case "choice":
      return <ChoiceControl {...props} />;
    case "boolean":
      return <Switch checked={(draft ?? schema.default) === true} onCheckedChange={onChange} />;
    case "file":
      return (
        <FilePicker
          value={fileOf(draft)}
          onChange={onChange}
          imagesOnly={typesOf(schema).includes("image")}
        />
      );
    case "number":
      return (
        <Input
          inputMode="decimal"
          autoComplete="off"
          placeholder={placeholderOf(schema)}
          value={textOf(draft)}
          onChange={(event) => onChange(readNumber(event.target.value))}
        />
      );
    default:
      return (
        <Textarea
          className="font-mono text-xs"
          spellCheck={false}
          placeholder={schema.type === "object" ? "{ }" : "Text or JSON"}
          value={textOf(draft)}
          onChange={(event) => onChange(readTyped(event.target.value))}
        />
      );
  }
}

function TextControl({ name, schema, draft, onChange }: ControlProps): ReactNode {
  if (schema.format === "date-time") {
    return (
      <Input
        type="datetime-local"
        value={draft instanceof Typed ? draft.text : toLocalTime(textOf(draft))}
        onChange={(event) => onChange(readLocalTime(event.target.value))}
      />
    );
  }
  const isLong =
    name === "message" || Number(schema.maxLength) > LONG_TEXT || textOf(draft).includes("\n");
  const Control = isLong ? Textarea : Input;
  return (
    <Control
      {...(schema.format === "date" && { type: "date" })}
      {...(schema.format === "email" && { inputMode: "email" })}
      autoComplete="off"
      placeholder={name === "message" ? "Type a message…" : placeholderOf(schema)}
      value={textOf(draft)}
      onChange={(event) => onChange(event.target.value || undefined)}
    />
  );
}

function ChoiceControl({ schema, required, draft, onChange }: ControlProps): ReactNode {
  const choices = schema.enum as Json[];
  const options = choices.map((choice, index) => ({
    value: String(index),
    label: textOf(choice) || "(empty)",
  }));
  const chosen = choices.findIndex((choice) => JSON.stringify(choice) === JSON.stringify(draft));
  return (
    <Select
      value={chosen === -1 ? undefined : String(chosen)}
      options={
        required || schema.default !== undefined
          ? options
          : [{ value: "", label: "Not set" }, ...options]
      }
      onValueChange={(index) => onChange(index === "" ? undefined : choices[Number(index)])}
    />
  );
}

/** An id that was typed as JSON stands for its file until the server has named it. */
function fileOf(draft: Draft): FileValue | undefined {
  if (isFileValue(draft)) return draft;
  return typeof draft === "string" && draft
    ? { id: draft, name: draft, media_type: "", size: 0 }
    : undefined;
}

function placeholderOf(schema: JsonObject): string | undefined {
  if (schema.default !== undefined) return textOf(schema.default);
  const example = Array.isArray(schema.examples) ? schema.examples[0] : undefined;
  return example === undefined ? undefined : `e.g. ${textOf(example)}`;
}

/** The browser's picker has no time zone, and `date-time` needs one. */
function readLocalTime(text: string): Typed | undefined {
  const time = new Date(text);
  return Number.isNaN(time.getTime()) ? undefined : new Typed(text, time.toISOString());
}
