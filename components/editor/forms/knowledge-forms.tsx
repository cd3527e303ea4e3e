import type { ReactNode } from "react";
import { textOf } from "@/lib/core/json";
import { ChoiceField, NumberField, ReferenceField } from "../fields/form-fields";
import { NamesField } from "../fields/names-field";
import { Section } from "../fields/section";
import { useCollections } from "../project-queries";
import { CollectionsSection } from "./collections-section";
import type { NodeFormProps } from "./node-form";

export function KnowledgeSearchForm(form: NodeFormProps): ReactNode {
  return (
    <>
      <Section>
        <ReferenceField
          form={form}
          name="query"
          label="Query"
          placeholder="{{ input.message }}"
          keepsKey
        />
        <NumberField form={form} name="limit" label="Most passages" />
      </Section>
      <CollectionsSection
        form={form}
        name="collections"
        hint="With none switched on, it searches all that are open to the user."
      />
    </>
  );
}

export function KnowledgeAddForm(form: NodeFormProps): ReactNode {
  const collections = useCollections().data ?? [];
  const chosen = textOf(form.config.collection);
  return (
    <Section>
      <ChoiceField
        form={form}
        name="collection"
        label="Collection"
        placeholder="Pick a collection"
        value={collections.find(({ name }) => name === chosen)?.id ?? chosen}
        options={collections.map(({ id, name }) => ({ value: id, label: name }))}
      />
      <ReferenceField
        form={form}
        name="source"
        label="File"
        bare
        hint="A file field of Start, or a download."
        placeholder="input.document"
      />
      <ReferenceField form={form} name="text" label="Text" hint="In place of a file." />
      <ReferenceField
        form={form}
        name="path"
        label="Path"
        singleLine
        hint="It replaces the document at this path. A file has its own name."
      />
      <ReferenceField form={form} name="url" label="Address of the original" singleLine />
      <NamesField
        form={form}
        name="groups"
        label="Groups"
        hint="With none, a replaced document keeps its own."
      />
    </Section>
  );
}
