"use client";

import { Braces } from "lucide-react";
import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { Callout } from "@/components/ui/callout";
import { CopyButton } from "@/components/ui/copy-button";
import { Link } from "@/components/ui/link";
import { cutText } from "@/lib/core/json";
import type { Variable } from "@/lib/projects/settings-views";
import { deleteVariableAction } from "@/lib/server/actions/variables";
import { SettingsList } from "./settings-list";
import { referenceTo, VariableForm } from "./variable-form";

const PREVIEW_LENGTH = 300;

interface VariableListProps {
  projectId: string;
  variables: Variable[];
}

export function VariableList({ projectId, variables }: VariableListProps): ReactNode {
  return (
    <SettingsList
      title="Variables"
      description="Values that every workflow here can read. A change applies to new runs, with no need to publish."
      noun="variable"
      items={variables}
      canManage
      empty={{
        icon: Braces,
        description: `Keep a service's address or a threshold in one place, and read it in any node as ${referenceTo("name")}.`,
      }}
      row={(variable, menu) => <VariableRow key={variable.name} variable={variable} menu={menu} />}
      editTitle={({ name }) => `Edit “${name}”`}
      formDescription="Stored as plain text, so not for secrets."
      form={(variable, onSaved) => (
        <VariableForm projectId={projectId} variable={variable} onSaved={onSaved} />
      )}
      deletionEffect={({ name }) =>
        `Steps that read ${referenceTo(name)} will fail, in published workflows too.`
      }
      remove={({ name }, force) => deleteVariableAction(projectId, name, force)}
    >
      <Callout tone="warning" className="mb-4">
        Variables are not for secrets: builders can read them, and they show in runs and prompts.
        Keep keys and passwords in{" "}
        <Link href={settingsAddress(projectId, "credentials")} className="link">
          a credential
        </Link>
        .
      </Callout>
    </SettingsList>
  );
}

function VariableRow({ variable, menu }: { variable: Variable; menu: ReactNode }): ReactNode {
  return (
    <li className="flex items-center gap-1 px-4 py-3">
      <div className="mr-2 min-w-0 flex-1">
        <p className="truncate font-medium">{variable.name}</p>
        <p className="truncate font-mono text-xs text-ink-faint">
          {cutText(JSON.stringify(variable.value), PREVIEW_LENGTH)}
        </p>
      </div>
      <CopyButton text={referenceTo(variable.name)} label={`Copy ${referenceTo(variable.name)}`} />
      {menu}
    </li>
  );
}
