import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, FieldError } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import {
  ANTHROPIC_MAX_TOKENS,
  DEFAULT_IDLE_TIMEOUT_SECONDS,
} from "@/lib/projects/connection-schema";
import type { ConnectionView } from "@/lib/projects/settings-views";
import { type ConnectionFormState, ConnectionTextField } from "./connection-text-field";
import { CONNECTION_LABELS, type HeaderRow } from "./connection-values";

const APIS = [
  { value: "chat", label: "Chat Completions", description: "Nearly every server has it" },
  { value: "responses", label: "Responses", description: "For OpenAI's models" },
  {
    value: "anthropic",
    label: "Anthropic Messages",
    description: "For Claude, with prompt caching",
  },
] as const;

const STRUCTURED_OUTPUT = [
  { value: "json_schema", label: "JSON Schema", description: "The server enforces the fields" },
  { value: "json_object", label: "JSON mode", description: "The server promises only valid JSON" },
  { value: "none", label: "None", description: "Agents can answer only in prose" },
] as const;

/** With what each means when it is left empty. */
const LIMITS_AND_PRICES = [
  ["idle_timeout_seconds", String(DEFAULT_IDLE_TIMEOUT_SECONDS)],
  ["input_price_per_million", "Per million tokens"],
  ["output_price_per_million", "Per million tokens"],
  ["cached_input_price_per_million", "The input price"],
  ["cache_write_price_per_million", "1.25 times the input price"],
  ["requests_per_minute", "No limit"],
  ["max_concurrent", "No limit"],
] as const;

interface AdvancedProps {
  state: ConnectionFormState;
  /** The project's other connections. */
  others: ConnectionView[];
}

export function ConnectionAdvanced({ state, others }: AdvancedProps): ReactNode {
  const { values, errors, change } = state;
  const fallbacks = others
    .filter(({ api }) => api !== "offline")
    .map(({ id, name, model }) => ({ value: id, label: name, description: model }));
  const number = { state, inputMode: "decimal" } as const;
  return (
    <div className="flex flex-col gap-4">
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label={CONNECTION_LABELS.api} error={errors.api}>
          <Select options={APIS} value={values.api} onValueChange={(api) => change({ api })} />
        </Field>
        <ConnectionTextField
          state={state}
          field="api_key_header"
          placeholder={values.api === "anthropic" ? "x-api-key" : "None: a bearer token"}
        />
        <ConnectionTextField {...number} field="temperature" placeholder="The server's default" />
        <ConnectionTextField
          {...number}
          field="max_tokens"
          placeholder={
            values.api === "anthropic" ? String(ANTHROPIC_MAX_TOKENS) : "The server's default"
          }
        />
        <Field label={CONNECTION_LABELS.structured_output} error={errors.structured_output}>
          <Select
            options={STRUCTURED_OUTPUT}
            value={values.structured_output}
            onValueChange={(mode) => change({ structured_output: mode })}
          />
        </Field>
        {LIMITS_AND_PRICES.map(([field, placeholder]) => (
          <ConnectionTextField key={field} {...number} field={field} placeholder={placeholder} />
        ))}
      </div>
      <Field
        label={CONNECTION_LABELS.fallback_llm_config_id}
        error={errors.fallback_llm_config_id}
        hint="Takes over after an outage, a stall or spent quota, and is sent the conversation so far."
      >
        <Select
          options={[{ value: "", label: "None" }, ...fallbacks]}
          value={values.fallback_llm_config_id}
          onValueChange={(id) => change({ fallback_llm_config_id: id })}
        />
      </Field>
      <Headers state={state} />
      <Field
        label={CONNECTION_LABELS.extra_body}
        error={errors.extra_body}
        hint="A JSON object, merged into every request."
      >
        <Textarea
          className="min-h-14 font-mono text-xs/5"
          spellCheck={false}
          placeholder={'{ "top_p": 0.9 }'}
          value={values.extra_body}
          onChange={(event) => change({ extra_body: event.target.value })}
        />
      </Field>
    </div>
  );
}

function Headers({ state: { values, errors, change } }: { state: ConnectionFormState }): ReactNode {
  const rows = values.headers;
  const setRow = (index: number, row: HeaderRow): void =>
    change({ headers: rows.with(index, row) });
  return (
    <div role="group" aria-label={CONNECTION_LABELS.headers} className="flex flex-col gap-1.5">
      <p className="font-medium">{CONNECTION_LABELS.headers}</p>
      {rows.map((row, index) => (
        <div key={index} className="flex gap-2">
          <Input
            aria-label={`Name of header ${index + 1}`}
            placeholder="Name"
            readOnly={row.saved}
            value={row.name}
            onChange={(event) => setRow(index, { ...row, name: event.target.value })}
          />
          <Input
            aria-label={`Value of header ${index + 1}`}
            autoComplete="off"
            placeholder={row.saved ? "Saved. Type to replace it" : "Value"}
            value={row.value}
            onChange={(event) => setRow(index, { ...row, value: event.target.value })}
          />
          <IconButton
            label={`Remove header ${index + 1}`}
            onClick={() => change({ headers: rows.toSpliced(index, 1) })}
          >
            <X />
          </IconButton>
        </div>
      ))}
      {errors.headers && <FieldError>{errors.headers}</FieldError>}
      <Button
        size="sm"
        className="self-start"
        onClick={() => change({ headers: [...rows, { name: "", value: "", saved: false }] })}
      >
        <Plus />
        Add header
      </Button>
    </div>
  );
}
