"use client";

import { Cpu, Plug } from "lucide-react";
import { type ReactNode, useTransition } from "react";
import { reportAction } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import type { ConnectionView } from "@/lib/projects/settings-views";
import { createConnectionAction, deleteConnectionAction } from "@/lib/server/actions/connections";
import { ConnectionForm } from "./connection-form";
import { ConnectionRow } from "./connection-row";
import { EmbeddingSection } from "./embedding-section";
import { SettingsList } from "./settings-list";

const PLANNER = { name: "Offline planner", api: "offline", default: true };

interface ConnectionListProps {
  projectId: string;
  connections: ConnectionView[];
  canManage: boolean;
  /** The model of the `OPENAI_` variables, when they are set. */
  environmentModel: string | null;
}

export function ConnectionList(props: ConnectionListProps): ReactNode {
  const { projectId, canManage, environmentModel } = props;
  const connections = props.connections.filter(({ kind }) => kind === "chat");
  const embedders = props.connections.filter(({ kind }) => kind === "embedding");
  const [addingPlanner, startTransition] = useTransition();

  function addPlanner(): void {
    startTransition(() =>
      reportAction(
        createConnectionAction(projectId, PLANNER),
        "The offline planner is now the default.",
      ),
    );
  }

  const plannerButton = !connections.some(({ api }) => api === "offline") && (
    <Button loading={addingPlanner} onClick={addPlanner}>
      <Cpu />
      Use the offline planner
    </Button>
  );

  return (
    <SettingsList
      title="Models"
      label="Connections"
      description="Agents use the default connection, unless their node names another."
      noun="connection"
      items={connections}
      canManage={canManage}
      empty={{
        icon: Plug,
        description:
          "Connect Anthropic or any OpenAI-compatible server. Or start with the offline planner, which needs no key and is not a language model.",
      }}
      below={
        <EmbeddingSection projectId={projectId} connections={embedders} canManage={canManage} />
      }
      otherAction={plannerButton}
      row={(connection, menu) => (
        <ConnectionRow
          key={connection.id}
          connection={connection}
          canManage={canManage}
          menu={menu}
        />
      )}
      isEditable={({ api }) => api !== "offline"}
      formDescription="Anthropic or any OpenAI-compatible server, with a model that can call tools."
      form={(connection, onSaved) => (
        <ConnectionForm
          connection={connection}
          projectId={projectId}
          connections={connections}
          onSaved={onSaved}
        />
      )}
      deletionEffect={(connection) => deletionEffect(connection, connections)}
      remove={({ id }, force) => deleteConnectionAction(id, force)}
    >
      {environmentModel !== null && (
        <EnvironmentNote model={environmentModel} inUse={connections.length === 0} />
      )}
    </SettingsList>
  );
}

function deletionEffect(deleted: ConnectionView, connections: ConnectionView[]): string {
  const heir = deleted.default && connections.find(({ id }) => id !== deleted.id);
  const relying = connections.filter((other) => other.fallback_llm_config_id === deleted.id);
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
