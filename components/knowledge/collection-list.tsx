"use client";

import { BookOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { knowledgeAddress } from "@/components/addresses";
import { formErrors } from "@/components/form-errors";
import { once } from "@/components/idempotency";
import { SettingsList } from "@/components/settings/settings-list";
import { DialogForm } from "@/components/ui/dialog-form";
import { InputField } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { useAction } from "@/components/use-action";
import type { CollectionView } from "@/lib/ai/knowledge/views";
import {
  createCollectionAction,
  deleteCollectionAction,
  updateCollectionAction,
} from "@/lib/server/actions/knowledge";
import { GroupsBadge, GroupsField } from "./groups";
import { describeDocuments } from "./wording";

const LABELS = { name: "Name", description: "Description", groups: "Groups" };

interface CollectionListProps {
  projectId: string;
  collections: CollectionView[];
}

export function CollectionList({ projectId, collections }: CollectionListProps): ReactNode {
  return (
    <SettingsList
      title="Knowledge"
      label="Collections"
      description="Documents that agents search, and cite in their answers."
      noun="collection"
      items={collections}
      canManage
      empty={{
        icon: BookOpen,
        description:
          "Put a handbook or a folder of policies into one, and every Super Agent here can answer from it.",
      }}
      row={(collection, menu) => (
        <li key={collection.id} className="flex items-center gap-2 px-4 py-3">
          <div className="min-w-0 flex-1">
            <Link
              href={knowledgeAddress(projectId, collection.id)}
              className="block truncate font-medium hover:underline"
            >
              {collection.name}
            </Link>
            <p className="truncate text-xs text-ink-faint">
              {[describeDocuments(collection), collection.description].filter(Boolean).join(" · ")}
            </p>
          </div>
          <GroupsBadge groups={collection.groups} />
          {menu}
        </li>
      )}
      formDescription="A set of documents that are searched together."
      form={(collection, onSaved) => <CollectionForm {...{ projectId, collection, onSaved }} />}
      deletionEffect={() =>
        "Its documents are deleted with it, and nodes that name it will fail. This cannot be undone."
      }
      remove={({ id }, force) => deleteCollectionAction(id, force)}
    />
  );
}

interface CollectionFormProps {
  projectId: string;
  /** Null for a new one. */
  collection: CollectionView | null;
  onSaved: (saved: CollectionView) => void;
}

function CollectionForm({ projectId, collection, onSaved }: CollectionFormProps): ReactNode {
  const [name, setName] = useState(collection?.name ?? "");
  const [description, setDescription] = useState(collection?.description ?? "");
  const [groups, setGroups] = useState(collection?.groups ?? []);
  const save = collection ? updateCollectionAction : once("collection", createCollectionAction);
  const saving = useAction(save, onSaved);
  const { fields: errors, general } = formErrors(saving.error, LABELS);
  return (
    <DialogForm
      submitLabel="Save collection"
      onSubmit={() => saving.run(collection?.id ?? projectId, { name, description, groups })}
      pending={saving.pending}
      fieldErrors={errors}
      error={general}
    >
      <InputField
        label={LABELS.name}
        required
        error={errors.name}
        value={name}
        onValueChange={setName}
      />
      <InputField
        label={LABELS.description}
        hint="A model reads this to decide when to search here."
        error={errors.description}
        value={description}
        onValueChange={setDescription}
      />
      <GroupsField
        label={LABELS.groups}
        hint="Only these groups find its documents. With none, everybody does."
        error={errors.groups}
        groups={groups}
        onChange={setGroups}
      />
    </DialogForm>
  );
}
