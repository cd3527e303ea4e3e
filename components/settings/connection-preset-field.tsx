import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { CONNECTION_PRESETS, type ConnectionPreset, OTHER_SERVER } from "./connection-presets";

const PRESETS = [...CONNECTION_PRESETS, OTHER_SERVER];
const OPTIONS = PRESETS.map(({ label }) => ({ value: label, label }));

interface PresetFieldProps {
  preset: ConnectionPreset;
  onChoose: (preset: ConnectionPreset) => void;
}

export function ConnectionPresetField({ preset, onChoose }: PresetFieldProps): ReactNode {
  return (
    <>
      <Field label="Provider">
        <Select
          options={OPTIONS}
          value={preset.label}
          onValueChange={(label) =>
            onChoose(PRESETS.find((item) => item.label === label) ?? OTHER_SERVER)
          }
        />
      </Field>
      {preset.note && <Callout tone="info">{preset.note}</Callout>}
    </>
  );
}
