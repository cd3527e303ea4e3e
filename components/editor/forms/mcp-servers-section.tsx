import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import { countOf } from "@/components/ui/format-number";
import type { McpTool } from "@/lib/ai/mcp/views";
import { listOf, objectOf, textOf, type JsonObject } from "@/lib/core/json";
import { unlessEmpty } from "../document/values";
import { formOf, type Form } from "../fields/form";
import { FieldGroup, FieldRows } from "../fields/path-field";
import { AddRow, RemoveRow } from "../fields/row-buttons";
import { FoldedSection } from "../fields/section";
import { McpServerFields, useMcpTools } from "./mcp-server-fields";
import type { NodeFormProps } from "./node-form";

export function McpServersSection({ config, set }: NodeFormProps): ReactNode {
  const servers = listOf(config.mcp_servers).map(objectOf);
  const change = (next: JsonObject[]): void => set("mcp_servers", unlessEmpty(next));
  const summary = servers.length > 0 ? countOf(servers.length, "server") : "None";
  return (
    <FoldedSection title="MCP servers" summary={summary} startsOpen={servers.length > 0}>
      <FieldRows path="config.mcp_servers">
        {servers.map((server, index) => (
          <Server
            key={index}
            index={index}
            form={formOf(`config.mcp_servers.${index}`, server, (next) =>
              change(servers.with(index, next)),
            )}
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
  form: Form;
  onRemove: () => void;
}

function Server({ index, form, onRemove }: ServerProps): ReactNode {
  const { path, config: server, set } = form;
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
      <McpServerFields form={form} tools={tools} />
      <FieldGroup path={`${path}.tools`} label="Tools it may call" hint={hint}>
        <ToolTicks
          listed={tools.data}
          picked={picked}
          onChange={(next) => set("tools", unlessEmpty(next))}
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
