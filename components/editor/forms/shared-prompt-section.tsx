import { Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { objectOf, own, textOf } from "@/lib/core/json";
import { asDraft } from "../document/drawable";
import {
  agentName,
  setAgentKey,
  shareAgent,
  unshareAgent,
  usersOf,
} from "../document/shared-agents";
import { counted } from "../document/wording";
import { useEditorState } from "../editor-context";
import type { Form } from "../fields/form";
import { ChoiceField } from "../fields/form-fields";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { InstructionsField, ModelField } from "./prompt-section";

/** Instructions and model of a node that may take them from the document's `agents`. */
export function SharedPromptSection(props: NodeFormProps & { placeholder?: string }): ReactNode {
  const { placeholder, ...form } = props;
  const edit = useEditorState((state) => state.edit);
  const agents = objectOf(useEditorState(({ document }) => asDraft(document).agents));
  const id = textOf(form.config.agent_id);
  const options = [
    { value: "", label: "None", description: "It keeps a copy of its own" },
    ...Object.keys(agents).map((value) => ({ value, label: agentName(agents, value) })),
  ];
  const share = (
    <Button
      variant="ghost"
      size="sm"
      className="-my-1 px-1.5"
      onClick={() => edit(shareAgent(form.nodeId))}
    >
      <Share2 />
      Share with other nodes
    </Button>
  );
  return (
    <Section>
      {(id !== "" || options.length > 1) && (
        <ChoiceField
          form={form}
          name="agent_id"
          label="Shared agent"
          options={options}
          placeholder={`${id} (not found)`}
          onChange={(next) =>
            next ? form.set("agent_id", next) : edit(unshareAgent(form.nodeId, id))
          }
        />
      )}
      {own(agents, id) === undefined ? (
        <>
          <InstructionsField form={form} placeholder={placeholder} action={share} />
          <ModelField {...form} />
        </>
      ) : (
        <SharedFields form={form} agentId={id} />
      )}
    </Section>
  );
}

function SharedFields({ form, agentId }: { form: NodeFormProps; agentId: string }): ReactNode {
  const edit = useEditorState((state) => state.edit);
  const agent = useEditorState(({ document }) => own(objectOf(asDraft(document).agents), agentId));
  const others = useEditorState(({ document }) => usersOf(document, agentId).length - 1);
  const shared: Form = {
    path: `agents.${agentId}`,
    config: objectOf(agent),
    set: (key, value) => edit(setAgentKey(agentId, key, value), `agents ${agentId} ${key}`),
  };
  const hint =
    others > 0 && `These and the model are shared with ${counted(others, "other node")}.`;
  return (
    <>
      <InstructionsField form={shared} hint={hint} />
      {(others > 0 || form.config.instructions !== undefined) && (
        <InstructionsField
          form={form}
          label="For this node only"
          placeholder="Follows the shared instructions."
        />
      )}
      {/* A model of the node's own wins over the shared one. */}
      <ModelField {...(form.config.llm_config_id ? form : shared)} />
    </>
  );
}
