"use client";

import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { once } from "@/components/idempotency";
import { reportAction } from "@/components/report-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { toast } from "@/components/ui/toast";
import type { CredentialView } from "@/lib/projects/settings-views";
import {
  createCredentialAction,
  deleteCredentialAction,
  updateCredentialAction,
} from "@/lib/server/actions/credentials";
import { CredentialForm } from "./credential-form";
import { TYPE_LOOKS } from "./credential-values";
import { RowMenu } from "./row-menu";

interface CredentialListProps {
  projectId: string;
  credentials: CredentialView[];
  canManage: boolean;
}

export function CredentialList(props: CredentialListProps): ReactNode {
  const { projectId, credentials, canManage } = props;
  const [editing, setEditing] = useState<{ credential: CredentialView | null } | null>(null);
  const [doomed, setDoomed] = useState<CredentialView | null>(null);
  const edited = editing?.credential ?? null;

  function finishEditing({ name }: CredentialView): void {
    setEditing(null);
    toast.success(`Saved “${name}”.`);
  }

  const addButton = canManage && (
    <Button variant="primary" onClick={() => setEditing({ credential: null })}>
      <Plus />
      Add credential
    </Button>
  );

  return (
    <Page>
      <PageHeader
        title="Credentials"
        description={`Secrets for HTTP nodes and context providers. A node names one, and never sees its value.${canManage ? "" : " Only an admin can change them."}`}
        actions={credentials.length > 0 && addButton}
      />
      {credentials.length === 0 ? (
        <EmptyState
          className="card"
          icon={KeyRound}
          title="No credentials yet"
          description={
            canManage
              ? "Add a token, an API key, a password or an OAuth client. It goes only to the origins that you allow, and is kept out of every run's record."
              : "An admin of this project can add one."
          }
          action={addButton}
        />
      ) : (
        <ul aria-label="Credentials" className="divide-y card">
          {credentials.map((credential) => (
            <CredentialRow key={credential.id} credential={credential}>
              {canManage && (
                <RowMenu
                  name={credential.name}
                  onEdit={() => setEditing({ credential })}
                  onDelete={() => setDoomed(credential)}
                />
              )}
            </CredentialRow>
          ))}
        </ul>
      )}
      <Dialog
        open={editing !== null}
        onOpenChange={() => setEditing(null)}
        size="md"
        title={edited ? "Edit credential" : "Add credential"}
        description="Its secret is stored encrypted, and never shown again."
      >
        <CredentialForm
          credential={edited}
          save={(body) =>
            edited
              ? updateCredentialAction(edited.id, body)
              : once("credential", createCredentialAction)(projectId, body)
          }
          onSaved={finishEditing}
        />
      </Dialog>
      {doomed && (
        <Confirm
          open
          onOpenChange={() => setDoomed(null)}
          title={`Delete “${doomed.name}”?`}
          description="Calls that use it will fail, in published workflows too, until you choose another for them."
          confirmLabel="Delete credential"
          onConfirm={() =>
            reportAction(deleteCredentialAction(doomed.id), `Deleted “${doomed.name}”.`)
          }
        />
      )}
    </Page>
  );
}

function CredentialRow({
  credential,
  children,
}: {
  credential: CredentialView;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <span className="flex size-8 shrink-0 items-center justify-center rounded-md bg-muted text-ink-muted">
        <KeyRound aria-hidden className="size-4" />
      </span>
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="truncate font-medium">{credential.name}</span>
          <Badge>{TYPE_LOOKS[credential.type].label}</Badge>
        </div>
        <p className="text-xs wrap-anywhere text-ink-faint">
          {credential.origins.join(" · ") || "Sent nowhere"}
        </p>
      </div>
      {children}
    </li>
  );
}
