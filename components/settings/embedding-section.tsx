import { Plus, Sparkles } from "lucide-react";
import { type ReactNode, useState, useTransition } from "react";
import { reportAction } from "@/components/report-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import type { ConnectionView } from "@/lib/projects/settings-views";
import {
  createConnectionAction,
  deleteConnectionAction,
  updateConnectionAction,
} from "@/lib/server/actions/connections";
import { EmbeddingForm } from "./embedding-form";
import { LocalModelStatus } from "./local-model-status";
import { RowMenu } from "./row-menu";

const LOCAL = { name: "Local embeddings", kind: "embedding", api: "local" };

interface EmbeddingSectionProps {
  projectId: string;
  /** Those of the kind `embedding`. */
  connections: ConnectionView[];
  canManage: boolean;
}

export function EmbeddingSection({
  projectId,
  connections,
  canManage,
}: EmbeddingSectionProps): ReactNode {
  const [editing, setEditing] = useState<{ connection: ConnectionView | null } | null>(null);
  const [deleting, setDeleting] = useState<ConnectionView | null>(null);
  const [settingUp, startTransition] = useTransition();
  const edited = editing?.connection ?? null;

  function setUp(): void {
    startTransition(() =>
      reportAction(createConnectionAction(projectId, LOCAL), `Added “${LOCAL.name}”.`),
    );
  }

  function makeDefault({ id, name }: ConnectionView): void {
    void reportAction(updateConnectionAction(id, { default: true }), `Search now uses “${name}”.`);
  }

  return (
    <section aria-label="Embeddings" className="mt-8 flex flex-col gap-3">
      <div>
        <h2 className="font-semibold">Embeddings</h2>
        <p className="text-ink-muted">
          With an embedding model, search also matches by meaning: “holiday” finds “leave”.
          {connections.length === 0 &&
            " Without one, it matches words. The one-click set-up downloads a model for English (23 MB) from Hugging Face, and runs it on this server."}
        </p>
      </div>
      {connections.length > 0 && (
        <ul aria-label="Embedding models" className="divide-y card">
          {connections.map((connection) => (
            <li key={connection.id} className="flex items-center gap-3 px-4 py-3">
              <div className="min-w-0 flex-1">
                <div className="flex items-center gap-2">
                  <span className="truncate font-medium">{connection.name}</span>
                  {connection.default && <Badge tone="accent">Default</Badge>}
                </div>
                <p className="text-xs wrap-anywhere text-ink-faint">
                  {connection.model} · {connection.base_url ?? "on this server"}
                </p>
                {connection.api === "local" && (
                  <LocalModelStatus connection={connection} canManage={canManage} />
                )}
              </div>
              {canManage && !connection.default && (
                <Button size="sm" onClick={() => makeDefault(connection)}>
                  Make default
                </Button>
              )}
              {canManage && (
                <RowMenu
                  name={connection.name}
                  onEdit={() => setEditing({ connection })}
                  onDelete={() => setDeleting(connection)}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      {canManage && (
        <div className="flex flex-wrap gap-2">
          {!connections.some(({ api }) => api === "local") && (
            <Button loading={settingUp} onClick={setUp}>
              <Sparkles />
              Set up search by meaning
            </Button>
          )}
          <Button onClick={() => setEditing({ connection: null })}>
            <Plus />
            Add embedding server
          </Button>
        </div>
      )}
      <Dialog
        open={editing !== null}
        onOpenChange={() => setEditing(null)}
        size="md"
        title={edited ? "Edit embedding model" : "Add embedding server"}
        description="When the model changes, the stored vectors are made again."
      >
        <EmbeddingForm connection={edited} projectId={projectId} onSaved={() => setEditing(null)} />
      </Dialog>
      {deleting && (
        <Confirm
          open
          onOpenChange={() => setDeleting(null)}
          title={`Delete “${deleting.name}”?`}
          description="Search uses another embedding model if there is one, and words alone if not."
          confirmLabel="Delete connection"
          onConfirm={() =>
            reportAction(deleteConnectionAction(deleting.id), `Deleted “${deleting.name}”.`)
          }
        />
      )}
    </section>
  );
}
