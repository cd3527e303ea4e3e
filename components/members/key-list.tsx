"use client";

import { KeySquare, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { reportAction } from "@/components/report-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { RelativeTime } from "@/components/ui/time";
import type { KeyView, NewKeyView } from "@/lib/platform/access/member-views";
import { revokeKeyAction } from "@/lib/server/actions/keys";
import { KeyForm } from "./key-form";
import { KeyLimitBadges } from "./key-limits";
import { ROLES } from "./roles";
import { ShownOnce } from "./shown-once";

interface KeyListProps {
  projectId: string;
  keys: KeyView[];
}

export function KeyList({ projectId, keys }: KeyListProps): ReactNode {
  const [adding, setAdding] = useState<{ made: NewKeyView | null } | null>(null);
  const [doomed, setDoomed] = useState<KeyView | null>(null);
  const made = adding?.made;
  return (
    <Page>
      <PageHeader
        title="Keys"
        description="A key lets a program use this project, and no other, with one role."
        actions={
          <Button variant="primary" onClick={() => setAdding({ made: null })}>
            <Plus />
            New key
          </Button>
        }
      />
      {keys.length === 0 ? (
        <EmptyState
          className="card"
          icon={KeySquare}
          title="No keys yet"
          description="Make one to call this project's workflows through the REST API, an OpenAI client or an MCP client."
        />
      ) : (
        <ul aria-label="Keys" className="divide-y card">
          {keys.map((key) => (
            <KeyRow key={key.id} view={key} onRevoke={() => setDoomed(key)} />
          ))}
        </ul>
      )}
      <Dialog
        open={adding !== null}
        onOpenChange={() => setAdding(null)}
        size="md"
        title={made ? `“${made.name}” is ready` : "New key"}
      >
        {made ? (
          <ShownOnce
            label="Key"
            secret={made.key}
            hint="Send it as a bearer token in the Authorization header, or give it to a client as its API key."
          />
        ) : (
          <KeyForm projectId={projectId} onCreated={(key) => setAdding({ made: key })} />
        )}
      </Dialog>
      {doomed && (
        <Confirm
          open
          onOpenChange={() => setDoomed(null)}
          title={`Revoke “${doomed.name}”?`}
          description="Whatever uses this key is refused from now on. This cannot be undone."
          confirmLabel="Revoke key"
          onConfirm={() => reportAction(revokeKeyAction(doomed.id), `Revoked “${doomed.name}”.`)}
        />
      )}
    </Page>
  );
}

function KeyRow({ view, onRevoke }: { view: KeyView; onRevoke: () => void }): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-3">
      <div className="min-w-0 flex-1 basis-56">
        <p className="flex flex-wrap items-center gap-2">
          <span className="truncate font-medium">{view.name}</span>
          <Badge>{ROLES[view.role].label}</Badge>
          {view.act_as_user && <Badge tone="accent">Acts as users</Badge>}
          <KeyLimitBadges view={view} />
        </p>
        <p className="truncate text-xs text-ink-faint">
          <span className="font-mono">…{view.hint}</span> · made by {view.created_by},{" "}
          <RelativeTime time={view.created_at} />
        </p>
      </div>
      <p className="text-xs text-ink-muted">
        {view.last_used_at ? (
          <>
            Last used <RelativeTime time={view.last_used_at} />
          </>
        ) : (
          "Never used"
        )}
      </p>
      <Button size="sm" aria-label={`Revoke ${view.name}`} className="ml-auto" onClick={onRevoke}>
        Revoke
      </Button>
    </li>
  );
}
