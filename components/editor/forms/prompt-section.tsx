import type { ComponentProps, ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { OfflinePlannerNotice } from "@/components/ui/offline-planner-notice";
import type { SelectOption } from "@/components/ui/select";
import { textOf } from "@/lib/core/json";
import type { ConnectionView } from "@/lib/projects/settings-views";
import { useEditor } from "../editor-context";
import type { Form } from "../fields/form";
import { ReferenceField, ChoiceField } from "../fields/form-fields";
import { Section } from "../fields/section";
import { useConnections } from "../project-queries";
import type { NodeFormProps } from "./node-form";

const OFFLINE = "Offline planner, not a language model";

/** The instructions and the model, which every kind of agent starts with. */
export function PromptSection(form: NodeFormProps): ReactNode {
  return (
    <Section>
      <InstructionsField form={form} />
      <ModelField {...form} />
    </Section>
  );
}

export function InstructionsField(
  props: Partial<ComponentProps<typeof ReferenceField>> & { form: Form },
): ReactNode {
  return (
    <ReferenceField
      keepsKey
      name="instructions"
      label="Instructions"
      className="max-h-64 min-h-20"
      {...props}
      placeholder={props.placeholder ?? "Who it is, what it helps with, and how it should answer."}
    />
  );
}

export function ModelField(form: Form): ReactNode {
  const { projectId, environmentModel } = useEditor();
  const connections = useConnections();
  const wanted = textOf(form.config.llm_config_id);
  const standard = connections.find((it) => it.default);
  const named =
    connections.find(({ id }) => id === wanted) ?? connections.find(({ name }) => name === wanted);
  const options: SelectOption[] = [
    defaultOption(standard, environmentModel),
    ...connections.map((it) => ({ value: it.id, label: it.name, description: modelOf(it) })),
  ];
  return (
    <>
      <ChoiceField
        form={form}
        name="llm_config_id"
        label="Model"
        options={options}
        placeholder={`${wanted} (not found)`}
        value={named?.id ?? wanted}
      />
      {(wanted ? named : standard)?.api === "offline" && (
        <OfflinePlannerNotice projectId={projectId} />
      )}
      {connections.length === 0 && environmentModel === null && (
        <Callout tone="warning">
          This project has no model yet, so this node cannot run.{" "}
          <Link href={settingsAddress(projectId, "models")} className="link">
            Connect a model
          </Link>
        </Callout>
      )}
    </>
  );
}

function modelOf({ api, model }: ConnectionView): string | null {
  return api === "offline" ? OFFLINE : model;
}

function defaultOption(
  standard: ConnectionView | undefined,
  environmentModel: string | null,
): SelectOption {
  if (standard) {
    return {
      value: "",
      label: `Project default (${standard.name})`,
      description: modelOf(standard),
    };
  }
  if (environmentModel === null) return { value: "", label: "Project default (none yet)" };
  const description = "From the server’s OPENAI_ variables";
  return { value: "", label: `Project default (${environmentModel})`, description };
}
