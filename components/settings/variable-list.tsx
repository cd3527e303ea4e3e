"use client";

import { Braces, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { settingsAddress } from "@/components/addresses";
import { once } from "@/components/idempotency";
import { reportAction } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Confirm } from "@/components/ui/confirm";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { toast } from "@/components/ui/toast";
import { cutText } from "@/lib/core/json";
import type { Variable } from "@/lib/projects/settings-views";
import {
  createVariableAction,
  deleteVariableAction,
  setVariableAction,
} from "@/lib/server/actions/variables";
import { RowMenu } from "./row-menu";
import { referenceTo, VariableForm } from "./variable-form";

const PREVIEW_LENGTH = 300;

interface VariableListProps {
  projectId: string;
  variables: Variable[];
}

export function VariableList({ projectId, variables }: VariableListProps): ReactNode {
  const [editing, setEditing] = useState<{ variable: Variable | null } | null>(null);
  const [doomed, setDoomed] = useState<string | null>(null);
  const edited = editing?.variable ?? null;

  function finishEditing(name: string): void {
    setEditing(null);
    toast.success(`Saved “${name}”.`);
  }

  const addButton = (
    <Button variant="primary" onClick={() => setEditing({ variable: null })}>
      <Plus />
      Add variable
    </Button>
  );

  return (
    <Page>
      <PageHeader
        title="Variables"
        description="Values that every workflow here can read. A change applies to new runs, with no need to publish."
        actions={variables.length > 0 && addButton}
      />
      <Callout tone="warning" className="mb-4">
        Variables are not for secrets: builders can read them, and they show in runs and prompts.
        Keep keys and passwords in{" "}
        <Link href={settingsAddress(projectId, "credentials")} className="link">
          a credential
        </Link>
        .
      </Callout>
      {variables.length === 0 ? (
        <EmptyState
          className="card"
          icon={Braces}
          title="No variables yet"
          description={`Keep a service's address or a threshold in one place, and read it in any node as ${referenceTo("name")}.`}
          action={addButton}
        />
      ) : (
        <ul aria-label="Variables" className="divide-y card">
          {variables.map((variable) => (
            <VariableRow key={variable.name} variable={variable}>
              <RowMenu
                name={variable.name}
                onEdit={() => setEditing({ variable })}
                onDelete={() => setDoomed(variable.name)}
              />
            </VariableRow>
          ))}
        </ul>
      )}
      <Dialog
        open={editing !== null}
        onOpenChange={() => setEditing(null)}
        size="md"
        title={edited ? `Edit “${edited.name}”` : "Add variable"}
        description="Stored as plain text, so not for secrets."
      >
        <VariableForm
          variable={edited}
          save={(name, json) =>
            (edited ? setVariableAction : once("variable", createVariableAction))(
              projectId,
              name,
              json,
            )
          }
          onSaved={finishEditing}
        />
      </Dialog>
      {doomed !== null && (
        <Confirm
          open
          onOpenChange={() => setDoomed(null)}
          title={`Delete “${doomed}”?`}
          description={`Steps that read ${referenceTo(doomed)} will fail, in published workflows too.`}
          confirmLabel="Delete variable"
          onConfirm={() =>
            reportAction(deleteVariableAction(projectId, doomed), `Deleted “${doomed}”.`)
          }
        />
      )}
    </Page>
  );
}

function VariableRow({
  variable,
  children,
}: {
  variable: Variable;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="flex items-center gap-1 px-4 py-3">
      <div className="mr-2 min-w-0 flex-1">
        <p className="truncate font-medium">{variable.name}</p>
        <p className="truncate font-mono text-xs text-ink-faint">
          {cutText(JSON.stringify(variable.value), PREVIEW_LENGTH)}
        </p>
      </div>
      <CopyButton text={referenceTo(variable.name)} label={`Copy ${referenceTo(variable.name)}`} />
      {children}
    </li>
  );
}
