import type { ReactNode } from "react";
import { knowledgeAddress } from "@/components/addresses";
import { GroupsBadge } from "@/components/knowledge/groups";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { Switch } from "@/components/ui/switch";
import { listOf, textOf } from "@/lib/core/json";
import { useEditor } from "../editor-context";
import { FieldGroup } from "../fields/path-field";
import { RemoveRow } from "../fields/row-buttons";
import { Section } from "../fields/section";
import { useCollections } from "../project-queries";
import type { NodeFormProps } from "./node-form";

interface CollectionsSectionProps {
  form: NodeFormProps;
  /** The key that lists those which are on, or those which are off. */
  name: "collections" | "disabled_collection_ids";
  hint: string;
}

const ROW = "flex min-h-8 items-center gap-2 rounded-lg border bg-subtle px-2.5";

export function CollectionsSection({ form, name, hint }: CollectionsSectionProps): ReactNode {
  const { projectId } = useEditor();
  const { data: collections, error, refetch } = useCollections();
  const keys = listOf(form.config[name]).map(textOf);
  const listsThoseOn = name === "collections";
  const setKeys = (next: string[]): void => form.set(name, next.length > 0 ? next : undefined);
  const missing = keys.filter((key) =>
    collections?.every((it) => it.id !== key && it.name !== key),
  );
  return (
    <Section>
      <FieldGroup path={`config.${name}`} label="Knowledge" hint={hint}>
        {error && <LoadError error={error} onRetry={refetch} />}
        {collections?.length === 0 && (
          <Link className="self-start link" href={knowledgeAddress(projectId)}>
            Add a collection of documents
          </Link>
        )}
        {collections?.map(({ id, name: label, groups }) => {
          const others = keys.filter((key) => key !== id && key !== label);
          const isListed = others.length < keys.length;
          return (
            <div key={id} className={ROW}>
              <span className="flex-1 truncate font-medium">{label}</span>
              <GroupsBadge groups={groups} />
              <Switch
                aria-label={`Search ${label}`}
                checked={isListed === listsThoseOn}
                onCheckedChange={() => setKeys(isListed ? others : [...others, id])}
              />
            </div>
          );
        })}
        {missing.map((key) => (
          <div key={key} data-row className={ROW}>
            <span className="flex-1 truncate">{key}</span>
            <Badge tone={listsThoseOn ? "danger" : "neutral"}>not found</Badge>
            <RemoveRow
              label={`Remove ${key}`}
              onRemove={() => setKeys(keys.filter((it) => it !== key))}
            />
          </div>
        ))}
      </FieldGroup>
    </Section>
  );
}
