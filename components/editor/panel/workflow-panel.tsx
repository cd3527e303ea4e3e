import { Code, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { objectOf, type Json } from "@/lib/core/json";
import type { WayIn } from "@/lib/core/workflow/document";
import { setDocumentKey } from "../document/edits";
import { unlessEmpty } from "../document/values";
import { useEditor, useEditorState } from "../editor-context";
import { formOf, type Form } from "../fields/form";
import { SwitchField, TextField } from "../fields/form-fields";
import { NamesField } from "../fields/names-field";
import { FieldGroup } from "../fields/path-field";
import { Section } from "../fields/section";
import { useCandidates } from "../project-queries";
import { TriggersSection } from "../triggers/triggers-section";
import { BudgetSection } from "./budget-section";
import { ExamplesField } from "./examples-field";

const WAYS_IN = {
  chat: "People, in chat or on its run page",
  agent: "Agents, as a tool",
  api: "The API",
  workflow: "Other workflows",
  mcp: "MCP clients",
} satisfies Record<WayIn, string>;

function useDocumentKey(key: string): [Json | undefined, (value: Json | undefined) => void] {
  const edit = useEditorState((state) => state.edit);
  const value = useEditorState(({ draft }) => draft[key]);
  return [value, (next) => edit(setDocumentKey(key, next), key)];
}

export function WorkflowPanel(): ReactNode {
  const { store } = useEditor();
  const edit = useEditorState((state) => state.edit);
  const config = useEditorState(({ draft }) => draft);
  const form: Form = {
    path: "",
    config,
    set: (key, value) => edit(setDocumentKey(key, value), key),
  };
  const [budget, setBudget] = useDocumentKey("budget");
  const access = formOf("access", objectOf(config.access), (it) =>
    form.set("access", unlessEmpty(it)),
  );
  const published = useCandidates().data?.flatMap((it) => it.published ?? []) ?? [];
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-2 border-b pr-2 pl-4">
        <Workflow aria-hidden className="size-4 text-ink-muted" />
        <h2 className="flex-1 font-semibold">Workflow</h2>
        <Button variant="ghost" size="sm" onClick={() => store.setState({ dialog: "json" })}>
          <Code />
          JSON
        </Button>
      </div>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <Section>
          <TextField keepsKey form={form} name="name" label="Name" />
          <TextField
            multiline
            keepsKey
            form={form}
            name="description"
            label="Description"
            hint="Agents choose a workflow by its description. Say what it does, and when to call it."
            className="min-h-24"
          />
          <ExamplesField />
          <SlugField {...form} />
          <NamesField
            form={form}
            name="tags"
            label="Tags"
            hint="For finding it, and for Super Agents that keep to some tags."
            known={published.flatMap((it) => it.tags)}
          />
        </Section>
        <Section>
          <WaysIn {...access} />
          <NamesField
            form={access}
            name="groups"
            label="Only for these groups"
            placeholder="Everybody"
            hint="To anybody else, and to their agents, it does not exist. An admin sets groups under Members."
            known={published.flatMap((it) => it.groups)}
          />
          <SwitchField
            form={access}
            name="approval"
            label="Agents ask first"
            hint="A person approves each call that an agent makes. MCP clients are not offered it."
          />
          <Repeatable />
        </Section>
        <TriggersSection />
        <BudgetSection budget={budget} onChange={setBudget} />
      </div>
    </>
  );
}

function SlugField(form: Form): ReactNode {
  const current = useEditorState(({ workflow }) => workflow.slug);
  const isPublished = useEditorState(({ workflow }) => workflow.published_version !== null);
  const hint = "Its name in the API, on the command line and as a tool.";
  return (
    <TextField
      code
      form={form}
      name="slug"
      label="Slug"
      hint={isPublished ? `${hint} A new one counts from the next publish.` : hint}
      placeholder={current}
    />
  );
}

function Repeatable(): ReactNode {
  const [repeatable, setRepeatable] = useDocumentKey("repeatable");
  return (
    <FieldGroup
      path="repeatable"
      label="Repeated calls"
      hint="Otherwise an agent that repeats its last call gets the same result, and nothing runs."
    >
      <Field inline label={<span className="font-normal">Agents may poll it</span>}>
        <Checkbox
          checked={repeatable === true}
          onCheckedChange={(isOn) => setRepeatable(isOn || undefined)}
        />
      </Field>
    </FieldGroup>
  );
}

function WaysIn({ config: access, set }: Form): ReactNode {
  const all = Object.keys(WAYS_IN);
  const open = Array.isArray(access.via) ? access.via : all;

  function toggle(way: string, isOpen: boolean): void {
    const via = isOpen ? [...open, way] : open.filter((it) => it !== way);
    const isDefault = via.length === all.length && all.every((it) => via.includes(it));
    set("via", isDefault ? undefined : via);
  }

  return (
    <FieldGroup path="access" label="Ways in" hint="Who may run it once it is published.">
      {Object.entries(WAYS_IN).map(([way, label]) => (
        <Field key={way} inline label={<span className="font-normal">{label}</span>}>
          <Checkbox checked={open.includes(way)} onCheckedChange={(it) => toggle(way, it)} />
        </Field>
      ))}
    </FieldGroup>
  );
}
