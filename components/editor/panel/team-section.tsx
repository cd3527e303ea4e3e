import { type ReactNode, useState } from "react";
import { CodeInput } from "@/components/ui/input";
import { Textarea } from "@/components/ui/textarea";
import { textOf } from "@/lib/core/json";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { nodeName } from "../document/node-name";
import { hasTeam, namedKeys } from "../document/teams";
import { useEditorState } from "../editor-context";
import { PathField } from "../fields/path-field";
import { FoldedSection, Section } from "../fields/section";
import { useRename } from "../fields/use-rename";
import type { NodeFormProps } from "../forms/node-form";
import { KeysField } from "./keys-field";

interface TeamSectionProps {
  node: DocumentNode;
  manager: DocumentNode;
  form: NodeFormProps;
}

/** A worker's place in its team. */
export function TeamSection({ node, manager, form }: TeamSectionProps): ReactNode {
  const renameKey = useRename({ workerId: node.id });
  const [typedKey, setTypedKey] = useState<string>();
  const selectNode = useEditorState((state) => state.selectNode);
  const managedBy = (
    <button type="button" className="truncate link text-xs" onClick={() => selectNode(manager.id)}>
      Managed by {nodeName(manager)}
    </button>
  );
  return (
    <Section title={hasTeam(node) ? "As a worker" : "Team"} aside={managedBy}>
      <PathField path="config.description" label="Description">
        <Textarea
          rows={1}
          className="min-h-8 py-1.25"
          placeholder="What it does. Its Supervisor picks it by this."
          value={textOf(form.config.description)}
          onChange={(event) => form.set("description", event.target.value || undefined)}
        />
      </PathField>
      <PathField
        path="save_as"
        label="Save result as"
        hint="Its key in the team’s memory. Two workers may share one."
      >
        <CodeInput
          placeholder={node.id}
          value={typedKey ?? textOf(node.save_as)}
          onChange={({ target }) => {
            setTypedKey(target.value);
            renameKey(target.value);
          }}
          onBlur={() => setTypedKey(undefined)}
        />
      </PathField>
      <KeysFields node={node} />
    </Section>
  );
}

/** For a Supervisor at the top. One that is managed has these in its `TeamSection`. */
export function TeamMemorySection({ node }: { node: DocumentNode }): ReactNode {
  const isBounded = namedKeys(node, "read_keys") !== null || namedKeys(node, "write_keys") !== null;
  return (
    <FoldedSection title="Team memory" summary={isBounded ? "Some keys" : "All keys"}>
      <p className="text-xs text-ink-faint">These bound the Supervisor and its whole team.</p>
      <KeysFields node={node} />
    </FoldedSection>
  );
}

function KeysFields({ node }: { node: DocumentNode }): ReactNode {
  return (
    <>
      <KeysField node={node} name="read_keys" label="May read" />
      <KeysField node={node} name="write_keys" label="May write" />
    </>
  );
}
