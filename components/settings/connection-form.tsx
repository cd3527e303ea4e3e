"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import type { ActionResult } from "@/components/api";
import { formErrors } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/checkbox";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { useFocusOnProblem } from "@/components/use-focus-on-problem";
import type { ConnectionView } from "@/lib/models/connection-schema";
import { ConnectionAdvanced } from "./connection-advanced";
import { type ConnectionFormState, ConnectionTextField } from "./connection-text-field";
import { bodyOf, CONNECTION_LABELS, valuesOf } from "./connection-values";

const BASIC_FIELDS = ["name", "base_url", "api_key", "model"];

interface ConnectionFormProps {
  /** Null for a new one. */
  connection: ConnectionView | null;
  /** The project's default, if it has one. */
  currentDefault: ConnectionView | undefined;
  save: (body: unknown) => Promise<ActionResult<ConnectionView>>;
  onSaved: (connection: ConnectionView) => void;
}

export function ConnectionForm({
  connection,
  currentDefault,
  save,
  onSaved,
}: ConnectionFormProps): ReactNode {
  // Whoever adds a real model beside the planner almost always means to use it.
  const replacesPlanner = connection === null && currentDefault?.api === "offline";
  const [values, setValues] = useState(() => ({
    ...valuesOf(connection),
    makeDefault: replacesPlanner,
  }));
  const [advanced, setAdvanced] = useState(false);
  const saving = useAction(save, onSaved);
  const { fields: errors, general } = formErrors(saving.error, CONNECTION_LABELS);
  const state: ConnectionFormState = {
    values,
    errors,
    change: (changes) => setValues({ ...values, ...changes }),
  };
  if (!advanced && Object.keys(errors).some((field) => !BASIC_FIELDS.includes(field)))
    setAdvanced(true);

  const form = useFocusOnProblem(Object.values(errors).join());

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    saving.run(bodyOf(values, connection));
  }

  return (
    <form ref={form} noValidate onSubmit={submit} className="flex flex-col gap-4">
      <div className="grid gap-4 sm:grid-cols-2">
        <ConnectionTextField state={state} field="name" required placeholder="OpenAI" />
        <ConnectionTextField
          state={state}
          field="model"
          required
          placeholder="As the server names it"
        />
      </div>
      <ConnectionTextField
        state={state}
        field="base_url"
        required
        inputMode="url"
        placeholder="https://api.openai.com/v1"
        hint="For Ollama on this machine: http://localhost:11434/v1"
      />
      <KeyField state={state} connection={connection} />
      {currentDefault && !connection?.default && (
        <Field inline label={`Make it the default, in place of ${currentDefault.name}`}>
          <Checkbox
            checked={values.makeDefault}
            onCheckedChange={(makeDefault) => state.change({ makeDefault })}
          />
        </Field>
      )}
      <Disclosure label="Advanced" open={advanced} onOpenChange={setAdvanced}>
        <ConnectionAdvanced state={state} />
      </Disclosure>
      {general && <Callout tone="danger">{general}</Callout>}
      <DialogFooter className="mt-0">
        <DialogCancel />
        <Button type="submit" variant="primary" loading={saving.pending}>
          Save connection
        </Button>
      </DialogFooter>
    </form>
  );
}

function KeyField({
  state,
  connection,
}: {
  state: ConnectionFormState;
  connection: ConnectionView | null;
}): ReactNode {
  const { values, change } = state;
  const moved =
    connection !== null && values.base_url.trim().replace(/\/+$/, "") !== connection.base_url;
  const losesSecrets = moved && (connection.has_api_key || connection.header_names.length > 0);
  const keepsKey = connection?.has_api_key === true && !moved && !values.removeKey;
  return (
    <>
      <ConnectionTextField
        state={state}
        field="api_key"
        type="password"
        autoComplete="new-password"
        placeholder={
          keepsKey ? "Saved. Type to replace it" : "Leave empty if the server needs none"
        }
        hint="Stored encrypted, and never shown again."
        action={
          keepsKey && (
            <Button
              variant="ghost"
              size="sm"
              className="-my-1"
              onClick={() => change({ removeKey: true })}
            >
              Remove the key
            </Button>
          )
        }
      />
      {losesSecrets && (
        <Callout tone="warning">
          The saved key and headers are not sent to a new address. Enter them again.
        </Callout>
      )}
    </>
  );
}
