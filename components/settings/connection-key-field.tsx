import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import type { ConnectionView } from "@/lib/projects/settings-views";
import { type ConnectionFormState, ConnectionTextField } from "./connection-text-field";

export function ConnectionKeyField({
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
