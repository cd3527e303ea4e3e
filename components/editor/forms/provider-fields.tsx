import { Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/ui/button";
import { isJsonObject, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { withKey } from "../document/values";
import { FieldGroup, PathField } from "../fields/path-field";
import { ReferenceInput } from "../fields/reference-input";
import { PROVIDER_DEFAULTS } from "./agent-defaults";
import { CredentialField } from "./credential-field";
import type { NodeFormProps } from "./node-form";
import { NumberField } from "./number-field";

const PATH = "config.context_provider";

interface ProviderFieldsProps {
  form: NodeFormProps;
  /** Whether the memory mode uses a provider. */
  isAsked: boolean;
}

export function ProviderFields({ form: { config, set }, isAsked }: ProviderFieldsProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const provider = isJsonObject(config.context_provider) ? config.context_provider : null;

  function toggle(): void {
    flushSync(() => set("context_provider", provider ? undefined : { url: "" }));
    box.current?.querySelector("textarea")?.focus();
  }

  return (
    <FieldGroup
      path={PATH}
      label="Context provider"
      hint={
        provider && !isAsked
          ? "In this mode it is not asked."
          : "A service of yours that adds context before a run, and hears how it went."
      }
    >
      {provider && (
        <div ref={box} className="flex flex-col gap-2.5 rounded-lg border bg-subtle p-2">
          <Settings provider={provider} onChange={(next) => set("context_provider", next)} />
        </div>
      )}
      <Button size="sm" className="self-start" onClick={toggle}>
        {provider ? <X /> : <Plus />}
        {provider ? "Remove provider" : "Add provider"}
      </Button>
    </FieldGroup>
  );
}

interface SettingsProps {
  provider: JsonObject;
  onChange: (provider: JsonObject) => void;
}

function Settings({ provider, onChange }: SettingsProps): ReactNode {
  const set = (key: string, value: Json | undefined): void =>
    onChange(withKey(provider, key, value));
  const form = { config: provider, defaults: PROVIDER_DEFAULTS, set };
  return (
    <>
      <PathField path={`${PATH}.url`} label="URL" hint="It gets POST /context and POST /report.">
        <ReferenceInput
          singleLine
          placeholder="https://… or {{ vars.provider_url }}"
          value={textOf(provider.url)}
          onChange={(url) => set("url", url)}
        />
      </PathField>
      <CredentialField
        path={`${PATH}.credential`}
        value={provider.credential}
        onChange={(id) => set("credential", id)}
      />
      <div className="grid grid-cols-2 gap-2">
        <NumberField form={form} within={PATH} name="timeout_ms" label="Timeout in ms" />
        <NumberField form={form} within={PATH} name="max_chars" label="Max characters" />
      </div>
    </>
  );
}
