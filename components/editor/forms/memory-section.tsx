import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import {
  inferredMode,
  MEMORY_MODES,
  usesProvider,
  type MemoryMode,
} from "@/lib/ai/agent/memory-mode";
import { isJsonObject } from "@/lib/core/json";
import { useEditor } from "../editor-context";
import { ChoiceField, SwitchField } from "../fields/form-fields";
import { showPlain } from "../fields/readers";
import { FoldedSection } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { ProviderFields } from "./provider-fields";

const MODES: Record<MemoryMode, { label: string; meaning: string }> = {
  internal: { label: "Internal", meaning: "It remembers each user from run to run." },
  external: {
    label: "External",
    meaning: "It asks the context provider, and remembers nothing itself.",
  },
  both: { label: "Both", meaning: "It remembers each user, and asks the context provider." },
  none: { label: "None", meaning: "It remembers nothing and asks no provider." },
};

export function MemorySection(form: NodeFormProps): ReactNode {
  const { config } = form;
  const { projectId } = useEditor();
  const isEnabled = config.memory_enabled !== false;
  const hasProvider = isJsonObject(config.context_provider);
  const inferred = inferredMode(isEnabled, hasProvider);
  const wanted = showPlain(config.memory_mode ?? undefined);
  const chosen = MEMORY_MODES.find((it) => it === wanted);
  const mode = chosen ?? inferred;
  const automatic = `Automatic (${inferred})`;
  const options = [
    { value: "", label: automatic, description: "Follows the switch and the provider." },
    ...MEMORY_MODES.map((it) => ({
      value: it,
      label: MODES[it].label,
      description: MODES[it].meaning,
    })),
  ];

  return (
    <FoldedSection
      title="Memory"
      summary={chosen ? MODES[chosen].label : automatic}
      startsOpen={hasProvider || wanted !== ""}
    >
      <SwitchField
        form={form}
        name="memory_enabled"
        label="Built-in memory"
        hint={
          chosen
            ? "The mode below is set, so it decides in place of this switch."
            : "Preferences, corrections and facts, kept apart for each user."
        }
      />
      <ChoiceField
        form={form}
        name="memory_mode"
        label="Mode"
        hint={MODES[mode].meaning}
        options={options}
        placeholder={wanted}
        value={wanted}
      />
      <ProviderFields form={form} isAsked={usesProvider(mode)} />
      <Link href={`/projects/${projectId}/memory`} className="self-start link text-xs">
        See what is remembered
      </Link>
    </FoldedSection>
  );
}
