import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { countOf } from "@/components/ui/format-number";
import type { ServerModels } from "@/lib/ai/models/test-connection";
import type { ConnectionPreset } from "./connection-presets";
import { type ConnectionFormState, ConnectionTextField } from "./connection-text-field";
import type { Probe } from "./use-connection-probe";

interface ModelFieldProps {
  state: ConnectionFormState;
  preset: ConnectionPreset;
  listing: Probe<ServerModels>;
}

export function ConnectionModelField({ state, preset, listing }: ModelFieldProps): ReactNode {
  const models = listing.result?.models;
  // What stood in the field before is no search, and would hide the models that could replace it.
  const [unsearched, setUnsearched] = useState("");
  const typed = state.values.model;
  const search = typed === unsearched ? "" : typed.trim().toLowerCase();
  const shown = models?.filter((model) => model.toLowerCase().includes(search)) ?? [];

  function list(): void {
    setUnsearched(typed);
    listing.run();
  }

  function choose(model: string): void {
    setUnsearched(model);
    state.change({ model });
  }

  return (
    <div className="flex flex-col gap-1.5">
      <ConnectionTextField
        state={state}
        field="model"
        required
        placeholder={
          preset.usesDeployments ? "The name of your deployment" : "As the server names it"
        }
        hint={models && `The server lists ${countOf(models.length, "model")}. Type to search.`}
        action={
          !preset.usesDeployments && (
            <Button
              variant="ghost"
              size="sm"
              className="-my-1"
              loading={listing.pending}
              onClick={list}
            >
              List models
            </Button>
          )
        }
      />
      {shown.length > 0 && (
        <div
          role="group"
          aria-label="The server's models"
          className="flex max-h-32 flex-wrap gap-1.5 overflow-y-auto rounded-lg border p-2"
        >
          {shown.map((model) => (
            <Button
              key={model}
              size="sm"
              variant={model === typed ? "primary" : "secondary"}
              aria-pressed={model === typed}
              onClick={() => choose(model)}
            >
              {model}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
