import { Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/ui/button";
import { isJsonObject } from "@/lib/core/json";
import { formOf, type Form } from "../fields/form";
import { NumberField, ReferenceField } from "../fields/form-fields";
import { FieldGroup } from "../fields/path-field";
import { PROVIDER_DEFAULTS } from "./agent-defaults";
import { CredentialField } from "./credential-field";
import type { NodeFormProps } from "./node-form";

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
          <Settings
            {...formOf(PATH, provider, (next) => set("context_provider", next), PROVIDER_DEFAULTS)}
          />
        </div>
      )}
      <Button size="sm" className="self-start" onClick={toggle}>
        {provider ? <X /> : <Plus />}
        {provider ? "Remove provider" : "Add provider"}
      </Button>
    </FieldGroup>
  );
}

function Settings(form: Form): ReactNode {
  return (
    <>
      <ReferenceField
        singleLine
        keepsKey
        form={form}
        name="url"
        label="URL"
        hint="It gets POST /context and POST /report."
        placeholder="https://… or {{ vars.provider_url }}"
      />
      <CredentialField form={form} />
      <div className="grid grid-cols-2 gap-2">
        <NumberField form={form} name="timeout_ms" label="Timeout in ms" />
        <NumberField form={form} name="max_chars" label="Max characters" />
      </div>
    </>
  );
}
