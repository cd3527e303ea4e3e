import { FileText, RotateCcw } from "lucide-react";
import { type ReactNode, useDeferredValue, useState } from "react";
import { formErrors } from "@/components/form-errors";
import { reportAction } from "@/components/report-action";
import { RowMenu } from "@/components/settings/row-menu";
import { Badge } from "@/components/ui/badge";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { DialogForm } from "@/components/ui/dialog-form";
import { IconButton } from "@/components/ui/icon-button";
import { InputField, SearchInput } from "@/components/ui/input";
import { PagedList } from "@/components/ui/paged-list";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { useAction } from "@/components/use-action";
import type { DocumentView } from "@/lib/ai/knowledge/views";
import { counted, formatSize } from "@/lib/files/stored/wording";
import {
  deleteDocumentAction,
  retryDocumentAction,
  updateDocumentAction,
} from "@/lib/server/actions/knowledge";
import { DocumentDialog } from "./document-dialog";
import { GroupsBadge, GroupsField } from "./groups";
import { useDocuments, useReload } from "./queries";

const STATUSES = {
  ready: { label: "Ready", tone: "success" },
  indexing: { label: "Indexing", tone: "info" },
  failed: { label: "Failed", tone: "danger" },
} as const;

const FILTERS = [
  { value: "all", label: "All" },
  ...Object.entries(STATUSES).map(([value, { label }]) => ({ value, label })),
];

const LABELS = { url: "Address of the original", groups: "Groups" };

type Act = "open" | "edit" | "delete";

export function DocumentList({ collectionId }: { collectionId: string }): ReactNode {
  const [text, setText] = useState("");
  const [status, setStatus] = useState("all");
  const [chosen, setChosen] = useState<{ act: Act; document: DocumentView }>();
  const filter = { q: useDeferredValue(text.trim()), status: status === "all" ? "" : status };
  const list = useDocuments(collectionId, filter);
  const reload = useReload(collectionId);
  const close = (): void => setChosen(undefined);
  const title = filter.q || filter.status ? "No document matches" : "No documents yet";
  return (
    <div>
      <div className="mb-3 flex flex-wrap items-center gap-2">
        <SearchInput
          label="Filter by path"
          maxLength={200}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <SegmentedControl
          label="Status"
          value={status}
          onValueChange={setStatus}
          options={FILTERS}
        />
      </div>
      <PagedList
        label="Documents"
        list={list}
        empty={{ icon: FileText, title }}
        moreLabel="Show more documents"
      >
        {(document) => (
          <DocumentRow
            key={document.id}
            document={document}
            onAct={(act) => setChosen({ act, document })}
            onRetry={() =>
              void reportAction(retryDocumentAction(document.id), "Trying again.").then(reload)
            }
          />
        )}
      </PagedList>
      {chosen?.act === "open" && (
        <DocumentDialog id={chosen.document.id} path={chosen.document.path} onClose={close} />
      )}
      {chosen?.act === "edit" && (
        <Dialog open onOpenChange={close} title={`Edit “${chosen.document.path}”`}>
          <DocumentForm document={chosen.document} onSaved={() => void reload().then(close)} />
        </Dialog>
      )}
      {chosen?.act === "delete" && (
        <Confirm
          open
          onOpenChange={close}
          title={`Delete “${chosen.document.path}”?`}
          description="It will not be found again. Earlier answers keep the passages that they were given."
          confirmLabel="Delete document"
          onConfirm={() =>
            reportAction(deleteDocumentAction(chosen.document.id), "Deleted.").then(reload)
          }
        />
      )}
    </div>
  );
}

interface DocumentRowProps {
  document: DocumentView;
  onAct: (act: Act) => void;
  onRetry: () => void;
}

function DocumentRow({ document, onAct, onRetry }: DocumentRowProps): ReactNode {
  const { path, size, pages, passages, status, error, warnings } = document;
  const facts = [
    formatSize(size),
    pages && counted(pages, "page"),
    passages && counted(passages, "passage"),
  ];
  return (
    <li className="flex items-center gap-2 px-4 py-2.5">
      <div className="min-w-0 flex-1">
        <button
          type="button"
          disabled={passages === 0}
          className="block max-w-full truncate font-medium enabled:hover:underline"
          onClick={() => onAct("open")}
        >
          {path}
        </button>
        <p className="text-xs text-ink-faint">{facts.filter(Boolean).join(" · ")}</p>
        {error && <p className="text-xs text-danger">{error.message}</p>}
        {warnings.map(({ message }, index) => (
          <p key={index} className="text-xs text-warning">
            {message}
          </p>
        ))}
      </div>
      <GroupsBadge groups={document.groups} />
      <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
      {status !== "indexing" && (error || warnings.length > 0) && (
        <IconButton label={`Retry ${path}`} size="sm" onClick={onRetry}>
          <RotateCcw />
        </IconButton>
      )}
      <RowMenu name={path} onEdit={() => onAct("edit")} onDelete={() => onAct("delete")} />
    </li>
  );
}

function DocumentForm({
  document,
  onSaved,
}: {
  document: DocumentView;
  onSaved: () => void;
}): ReactNode {
  const [url, setUrl] = useState(document.url ?? "");
  const [groups, setGroups] = useState(document.groups);
  const saving = useAction(updateDocumentAction, onSaved);
  const { fields: errors, general } = formErrors(saving.error, LABELS);
  return (
    <DialogForm
      submitLabel="Save document"
      onSubmit={() => saving.run(document.id, { url: url.trim() || null, groups })}
      pending={saving.pending}
      fieldErrors={errors}
      error={general}
    >
      <GroupsField
        label={LABELS.groups}
        hint="Only these groups find it. With none, all who may use the collection do."
        error={errors.groups}
        groups={groups}
        onChange={setGroups}
      />
      <InputField
        label={LABELS.url}
        hint="Citations link to it."
        error={errors.url}
        value={url}
        onValueChange={setUrl}
      />
    </DialogForm>
  );
}
