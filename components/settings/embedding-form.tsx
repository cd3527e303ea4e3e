import { type ReactNode, type SubmitEvent, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { useAction } from "@/components/use-action";
import type { ConnectionTest } from "@/lib/ai/models/test-connection";
import type { ConnectionView } from "@/lib/projects/settings-views";
import { createConnectionAction, updateConnectionAction } from "@/lib/server/actions/connections";
import { ConnectionKeyField } from "./connection-key-field";
import { ConnectionTestResult } from "./connection-test-result";
import { type ConnectionFormState, ConnectionTextField } from "./connection-text-field";
import { bodyOf, CONNECTION_LABELS, testBodyOf, valuesOf } from "./connection-values";
import { useConnectionProbe } from "./use-connection-probe";

interface EmbeddingFormProps {
  /** Null for a new one. */
  connection: ConnectionView | null;
  projectId: string;
  onSaved: () => void;
}

export function EmbeddingForm({ connection, projectId, onSaved }: EmbeddingFormProps): ReactNode {
  const [values, setValues] = useState(() => valuesOf(connection));
  const saving = useAction(
    (body: unknown) =>
      connection
        ? updateConnectionAction(connection.id, body)
        : createConnectionAction(projectId, body),
    onSaved,
  );
  const path = connection ? `/llm-configs/${connection.id}` : `/projects/${projectId}/llm-configs`;
  const testing = useConnectionProbe<ConnectionTest>(`${path}/test`, {
    ...testBodyOf(values, connection),
    kind: "embedding",
  });
  const { fields: errors, general } = formErrors(testing.error ?? saving.error, CONNECTION_LABELS);
  const state: ConnectionFormState = {
    values,
    errors,
    change: (changes) => setValues({ ...values, ...changes }),
  };
  const isLocal = values.api === "local";

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    saving.run({ ...bodyOf(values, connection), kind: "embedding" });
  }

  return (
    <form noValidate onSubmit={submit} className="flex flex-col gap-4">
      <ConnectionTextField state={state} field="name" required />
      {!isLocal && (
        <>
          <ConnectionTextField
            state={state}
            field="base_url"
            required
            placeholder="https://models.example.com/v1"
          />
          <ConnectionKeyField state={state} connection={connection} />
        </>
      )}
      <ConnectionTextField
        state={state}
        field="model"
        required
        hint={
          isLocal
            ? "An ONNX model's name on Hugging Face, or the path of its folder on the server."
            : undefined
        }
      />
      {general && <Callout tone="danger">{general}</Callout>}
      <div role="status" className="empty:-mt-4">
        {testing.result && <ConnectionTestResult test={testing.result} />}
      </div>
      <DialogFooter className="mt-0">
        <Button className="mr-auto" loading={testing.pending} onClick={testing.run}>
          Test
        </Button>
        <DialogCancel />
        <Button type="submit" variant="primary" loading={saving.pending}>
          Save connection
        </Button>
      </DialogFooter>
    </form>
  );
}
