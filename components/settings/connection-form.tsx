"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/checkbox";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Spinner } from "@/components/ui/spinner";
import { useAction } from "@/components/use-action";
import { useFocusOnProblem } from "@/components/use-focus-on-problem";
import type { ConnectionTest, ServerModels } from "@/lib/ai/models/test-connection";
import type { ConnectionView } from "@/lib/projects/settings-views";
import { createConnectionAction, updateConnectionAction } from "@/lib/server/actions/connections";
import { ConnectionAdvanced } from "./connection-advanced";
import { ConnectionKeyField } from "./connection-key-field";
import { ConnectionModelField } from "./connection-model-field";
import { ConnectionPresetField } from "./connection-preset-field";
import { type ConnectionPreset, presetAt, presetChanges } from "./connection-presets";
import { ConnectionTestResult } from "./connection-test-result";
import { type ConnectionFormState, ConnectionTextField } from "./connection-text-field";
import {
  bodyOf,
  CONNECTION_LABELS,
  type ConnectionValues,
  serverBodyOf,
  testBodyOf,
  valuesOf,
} from "./connection-values";
import { useConnectionProbe } from "./use-connection-probe";

const BASIC_FIELDS = ["name", "base_url", "api_key", "model"];

interface ConnectionFormProps {
  /** Null for a new one. */
  connection: ConnectionView | null;
  projectId: string;
  /** All of the project's. */
  connections: ConnectionView[];
  onSaved: (connection: ConnectionView) => void;
}

export function ConnectionForm({
  connection,
  projectId,
  connections,
  onSaved,
}: ConnectionFormProps): ReactNode {
  const currentDefault = connections.find((other) => other.default);
  // Whoever adds a real model beside the planner almost always means to use it.
  const replacesPlanner = connection === null && currentDefault?.api === "offline";
  const [values, setValues] = useState<ConnectionValues>(() => ({
    ...valuesOf(connection),
    makeDefault: replacesPlanner,
  }));
  const [advanced, setAdvanced] = useState(false);
  const saving = useAction(
    (body: unknown) =>
      connection
        ? updateConnectionAction(connection.id, body)
        : createConnectionAction(projectId, body),
    onSaved,
  );
  const [preset, setPreset] = useState(() => presetAt(connection?.base_url));
  const path = connection ? `/llm-configs/${connection.id}` : `/projects/${projectId}/llm-configs`;
  const testing = useConnectionProbe<ConnectionTest>(
    `${path}/test`,
    testBodyOf(values, connection),
  );
  const listing = useConnectionProbe<ServerModels>(
    `${path}/models`,
    serverBodyOf(values, connection),
  );
  const [latest, setLatest] = useState<"saving" | "testing" | "listing">("saving");
  const { error } = { saving, testing, listing }[latest];
  const { fields: errors, general } = formErrors(error, CONNECTION_LABELS);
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
    setLatest("saving");
    saving.run(bodyOf(values, connection));
  }

  function startTest(): void {
    setLatest("testing");
    testing.run();
  }

  function startListing(): void {
    setLatest("listing");
    listing.run();
  }

  function choosePreset(chosen: ConnectionPreset): void {
    state.change(presetChanges(chosen, preset, values.name));
    setPreset(chosen);
  }

  return (
    <form ref={form} noValidate onSubmit={submit} className="flex flex-col gap-4">
      <ConnectionPresetField preset={preset} onChoose={choosePreset} />
      <ConnectionTextField state={state} field="name" required />
      <ConnectionTextField
        state={state}
        field="base_url"
        required
        inputMode="url"
        placeholder={preset.addressExample ?? "https://models.example.com/v1"}
      />
      <ConnectionKeyField state={state} connection={connection} />
      <ConnectionModelField
        state={state}
        preset={preset}
        listing={{ ...listing, run: startListing }}
      />
      {currentDefault && !connection?.default && (
        <Field inline label={`Make it the default, in place of ${currentDefault.name}`}>
          <Checkbox
            checked={values.makeDefault}
            onCheckedChange={(makeDefault) => state.change({ makeDefault })}
          />
        </Field>
      )}
      <Disclosure label="Advanced" open={advanced} onOpenChange={setAdvanced}>
        <ConnectionAdvanced
          state={state}
          others={connections.filter(({ id }) => id !== connection?.id)}
        />
      </Disclosure>
      {general && <Callout tone="danger">{general}</Callout>}
      <div role="status" className="empty:-mt-4">
        {testing.result && <ConnectionTestResult test={testing.result} />}
      </div>
      <DialogFooter className="mt-0">
        <Button className="mr-auto" onClick={testing.pending ? testing.cancel : startTest}>
          {testing.pending && <Spinner />}
          {testing.pending ? "Stop the test" : "Test"}
        </Button>
        <DialogCancel />
        <Button type="submit" variant="primary" loading={saving.pending}>
          Save connection
        </Button>
      </DialogFooter>
    </form>
  );
}
