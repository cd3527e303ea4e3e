"use client";

import { Cpu, Plug, Plus } from "lucide-react";
import { type ReactNode, useState, useTransition } from "react";
import { reportAction } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { toast } from "@/components/ui/toast";
import type { ConnectionView } from "@/lib/projects/settings-views";
import {
  createConnectionAction,
  deleteConnectionAction,
  updateConnectionAction,
} from "@/lib/server/actions/connections";
import { ConnectionForm } from "./connection-form";
import { ConnectionRow } from "./connection-row";

const PLANNER = { name: "Offline planner", api: "offline", default: true };

interface ConnectionListProps {
  projectId: string;
  connections: ConnectionView[];
  canManage: boolean;
  /** The model of the `OPENAI_` variables, when they are set. */
  environmentModel: string | null;
}

export function ConnectionList(props: ConnectionListProps): ReactNode {
  const { projectId, connections, canManage, environmentModel } = props;
  const [editing, setEditing] = useState<{ connection: ConnectionView | null } | null>(null);
  const [doomed, setDoomed] = useState<ConnectionView | null>(null);
  const [addingPlanner, startTransition] = useTransition();
  const edited = editing?.connection ?? null;

  function addPlanner(): void {
    startTransition(() =>
      reportAction(
        createConnectionAction(projectId, PLANNER),
        "The offline planner is now the default.",
      ),
    );
  }

  function makeDefault({ id, name }: ConnectionView): void {
    void reportAction(
      updateConnectionAction(id, { default: true }),
      `“${name}” is now the default.`,
    );
  }

  function finishEditing({ name }: ConnectionView): void {
    setEditing(null);
    toast.success(`Saved “${name}”.`);
  }

  const addButtons = canManage && (
    <>
      {!connections.some(({ api }) => api === "offline") && (
        <Button loading={addingPlanner} onClick={addPlanner}>
          <Cpu />
          Use the offline planner
        </Button>
      )}
      <Button variant="primary" onClick={() => setEditing({ connection: null })}>
        <Plus />
        Add connection
      </Button>
    </>
  );

  return (
    <Page>
      <PageHeader
        title="Models"
        description={`Agents use the default connection, unless their node names another.${canManage ? "" : " Only an admin can change them."}`}
        actions={connections.length > 0 && addButtons}
      />
      {environmentModel !== null && (
        <EnvironmentNote model={environmentModel} inUse={connections.length === 0} />
      )}
      {connections.length === 0 ? (
        <EmptyState
          className="card"
          icon={Plug}
          title="No connections yet"
          description={
            canManage
              ? "Connect Anthropic or any OpenAI-compatible server. Or start with the offline planner, which needs no key and is not a language model."
              : "An admin of this project can add one."
          }
          action={addButtons}
        />
      ) : (
        <ul aria-label="Connections" className="divide-y card">
          {connections.map((connection) => (
            <ConnectionRow
              key={connection.id}
              connection={connection}
              canManage={canManage}
              onMakeDefault={() => makeDefault(connection)}
              onEdit={() => setEditing({ connection })}
              onDelete={() => setDoomed(connection)}
            />
          ))}
        </ul>
      )}
      <Dialog
        open={editing !== null}
        onOpenChange={() => setEditing(null)}
        size="md"
        title={edited ? "Edit connection" : "Add connection"}
        description="Anthropic or any OpenAI-compatible server, with a model that can call tools."
      >
        <ConnectionForm
          connection={edited}
          projectId={projectId}
          connections={connections}
          save={(body) =>
            edited
              ? updateConnectionAction(edited.id, body)
              : createConnectionAction(projectId, body)
          }
          onSaved={finishEditing}
        />
      </Dialog>
      {doomed && (
        <Confirm
          open
          onOpenChange={() => setDoomed(null)}
          title={`Delete “${doomed.name}”?`}
          description={deletionEffect(doomed, connections)}
          confirmLabel="Delete connection"
          onConfirm={() =>
            reportAction(deleteConnectionAction(doomed.id), `Deleted “${doomed.name}”.`)
          }
        />
      )}
    </Page>
  );
}

function deletionEffect(doomed: ConnectionView, connections: ConnectionView[]): string {
  const heir = doomed.default && connections.find(({ id }) => id !== doomed.id);
  const relying = connections.filter((other) => other.fallback_llm_config_id === doomed.id);
  const effects = [
    "Nodes that name it will fail until you choose another for them.",
    heir && `“${heir.name}” becomes the default.`,
    ...relying.map(({ name }) => `“${name}” will have no fallback.`),
  ];
  return effects.filter(Boolean).join(" ");
}

function EnvironmentNote({ model, inUse }: { model: string; inUse: boolean }): ReactNode {
  return (
    <Callout tone={inUse ? "info" : "neutral"} className="mb-4">
      {inUse
        ? `This project uses ${model}, from the server's OPENAI_ variables, until you add a connection.`
        : `The server's OPENAI_ variables (${model}) do not apply here, because this project has a connection of its own.`}
    </Callout>
  );
}
