import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { CodeInput } from "@/components/ui/input";
import { toast } from "@/components/ui/toast";
import { textOf } from "@/lib/core/json";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { defaultName } from "../document/node-name";
import { useEditor } from "../editor-context";
import type { Form } from "../fields/form";
import { TextField } from "../fields/form-fields";
import { PathField } from "../fields/path-field";
import { FoldedSection, Section } from "../fields/section";
import { loadRenaming } from "../fields/use-rename";
import { useTyped } from "../fields/use-typed";
import type { NodeFormProps } from "../forms/node-form";

interface NodeIdentityProps {
  node: DocumentNode;
  form: Form;
  onRenamed: (id: string) => void;
}

export function NodeIdentity({ node, form, onRenamed }: NodeIdentityProps): ReactNode {
  return (
    <Section>
      <div className="grid grid-cols-[3fr_2fr] gap-2">
        <TextField form={form} name="name" label="Name" placeholder={defaultName(node)} />
        <IdField id={node.id} onRenamed={onRenamed} />
      </div>
    </Section>
  );
}

/** It starts unfolded when there is something to read. */
export function NodeDescription(form: NodeFormProps): ReactNode {
  return (
    <FoldedSection title="About this node" startsOpen={textOf(form.config.description) !== ""}>
      <TextField
        multiline
        form={form}
        name="description"
        label="Description"
        placeholder="A note for whoever edits this next"
      />
    </FoldedSection>
  );
}

/** It applies when the builder is done: an id half typed could capture another node's references. */
function IdField({ id, onRenamed }: { id: string; onRenamed: (id: string) => void }): ReactNode {
  const { store, autosave } = useEditor();
  const [text, setText] = useTyped(id, (it) => it);
  const [refusal, setRefusal] = useState<{ text: string; message: string }>();

  async function rename(): Promise<void> {
    const wanted = text.trim();
    if (wanted === id) return;
    const renaming = await loadRenaming();
    if (!renaming) return void toast.error("Switchboard did not answer, so the id is unchanged.");
    const { document, nodes, selection, edit, selectNode } = store.getState();
    if (!nodes.has(id)) return;
    const message = renaming.newIdFault(document, wanted);
    if (message) return setRefusal({ text, message });
    // In one render, or the panel would close for want of a selected node in between.
    flushSync(() => {
      edit(renaming.changeNodeIds(new Map([[id, wanted]])));
      store.setState(({ unfinished }) => ({
        unfinished: unfinished.map((it) => (it.node_id === id ? { ...it, node_id: wanted } : it)),
      }));
      if (selection.nodes[0] !== id) return;
      selectNode(wanted);
      onRenamed(wanted);
    });
  }

  return (
    <PathField path="id" label="Id" error={refusal?.text === text && refusal.message}>
      <CodeInput
        title="References start with this. Changing it rewrites them."
        value={text}
        onChange={(event) => setText(event.target.value, id)}
        onFocus={() => void loadRenaming()}
        onBlur={() => autosave.expect(rename())}
        onKeyDown={({ key }) => {
          if (key === "Enter") autosave.expect(rename());
          if (key === "Escape") setText(id, id);
        }}
      />
    </PathField>
  );
}
