"use client";

import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { CredentialView } from "@/lib/projects/settings-views";
import { deleteCredentialAction } from "@/lib/server/actions/credentials";
import { CredentialForm } from "./credential-form";
import { TYPE_LOOKS } from "./credential-values";
import { SettingsList } from "./settings-list";

interface CredentialListProps {
  projectId: string;
  credentials: CredentialView[];
  canManage: boolean;
}

export function CredentialList({
  projectId,
  credentials,
  canManage,
}: CredentialListProps): ReactNode {
  return (
    <SettingsList
      title="Credentials"
      description="Secrets for web services, databases and mail servers. A node names one, and never sees its value."
      noun="credential"
      items={credentials}
      canManage={canManage}
      empty={{
        icon: KeyRound,
        description:
          "Add a token, an API key, a password or an OAuth client. It goes only to the origins that you allow, and is kept out of every run's record.",
      }}
      row={(credential, menu) => (
        <CredentialRow key={credential.id} credential={credential} menu={menu} />
      )}
      formDescription="Its secret is stored encrypted, and never shown again."
      form={(credential, onSaved) => (
        <CredentialForm projectId={projectId} credential={credential} onSaved={onSaved} />
      )}
      deletionEffect={() =>
        "Calls that use it will fail, in published workflows too, until you choose another for them."
      }
      remove={({ id }, force) => deleteCredentialAction(id, force)}
    />
  );
}

function CredentialRow({
  credential,
  menu,
}: {
  credential: CredentialView;
  menu: ReactNode;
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
          {credential.read_only === false && <Badge tone="warning">May write</Badge>}
        </div>
        <p className="text-xs wrap-anywhere text-ink-faint">
          {credential.origins.join(" · ") || "Sent nowhere"}
        </p>
      </div>
      {menu}
    </li>
  );
}
