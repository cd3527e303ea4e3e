import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import { countOf } from "@/components/ui/format-number";
import type { McpTool } from "@/lib/ai/mcp/views";
import { listOf, objectOf, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { withKey } from "../document/values";
import { FieldGroup, FieldRows } from "../fields/path-field";
import { AddRow, RemoveRow } from "../fields/row-buttons";
import { FoldedSection } from "../fields/section";
import { McpServerFields, useMcpTools } from "./mcp-server-fields";
import type { NodeFormProps } from "./node-form";

export function McpServersSection({ config, set }: NodeFormProps): ReactNode {
  const servers = listOf(config.mcp_servers).map(objectOf);
  const change = (next: JsonObject[]): void =>
    set("mcp_servers", next.length > 0 ? next : undefined);
  const summary = servers.length > 0 ? countOf(servers.length, "server") : "None";
  return (
    <FoldedSection title="MCP servers" summary={summary} startsOpen={servers.length > 0}>
      <FieldRows path="config.mcp_servers">
        {servers.map((server, index) => (
          <Server
            key={index}
            index={index}
            server={server}
            set={(key, value) => change(servers.with(index, withKey(server, key, value)))}
            onRemove={() => change(servers.toSpliced(index, 1))}
          />
        ))}
        <AddRow label="Add server" onAdd={() => change([...servers, { url: "" }])} />
      </FieldRows>
    </FoldedSection>
  );
}

interface ServerProps {
  index: number;
  server: JsonObject;
  set: (key: string, value: Json | undefined) => void;
  onRemove: () => void;
}

function Server({ index, server, set, onRemove }: ServerProps): ReactNode {
  const path = `config.mcp_servers.${index}`;
  const tools = useMcpTools(server);
  const picked = listOf(server.tools).map(textOf);
  const hint =
    picked.length > 0 ? "Only the ticked ones." : "With none ticked, it may call all of them.";
  return (
    <div
      data-row
      role="group"
      aria-label={`Server ${index + 1}`}
      className="relative flex flex-col gap-3 rounded-lg border bg-subtle p-2.5"
    >
      <McpServerFields path={path} server={server} set={set} tools={tools} />
      <FieldGroup path={`${path}.tools`} label="Tools it may call" hint={hint}>
        <ToolTicks
          listed={tools.data}
          picked={picked}
          onChange={(next) => set("tools", next.length > 0 ? next : undefined)}
        />
      </FieldGroup>
      <div className="absolute top-0.5 right-1">
        <RemoveRow label={`Remove server ${index + 1}`} onRemove={onRemove} />
      </div>
    </div>
  );
}

interface ToolTicksProps {
  listed: McpTool[] | undefined;
  picked: string[];
  onChange: (picked: string[]) => void;
}

function ToolTicks({ listed, picked, onChange }: ToolTicksProps): ReactNode {
  const byName = new Map(listed?.map((tool) => [tool.name, tool]));
  return (
    <ul className="max-h-64 divide-y overflow-y-auto rounded-md border bg-surface empty:hidden">
      {[...new Set([...byName.keys(), ...picked])].map((name) => (
        <li key={name}>
          <label className="flex items-start gap-2 px-2 py-1.5">
            <Checkbox
              className="mt-0.5"
              aria-label={name}
              checked={picked.includes(name)}
              onCheckedChange={(on) =>
                onChange(on ? [...picked, name] : picked.filter((it) => it !== name))
              }
            />
            <span className="min-w-0 flex-1">
              <code className="block truncate text-xs/5">{name}</code>
              <span className="line-clamp-2 text-xs text-ink-faint">
                {byName.get(name)?.description}
              </span>
            </span>
            {listed && !byName.has(name) && <Badge tone="danger">not found</Badge>}
          </label>
        </li>
      ))}
    </ul>
  );
}
