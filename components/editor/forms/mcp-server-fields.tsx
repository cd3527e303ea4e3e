import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { settle } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { countOf } from "@/components/ui/format-number";
import { Spinner } from "@/components/ui/spinner";
import type { McpTool } from "@/lib/ai/mcp/views";
import { textOf, type JsonObject } from "@/lib/core/json";
import { listMcpTools } from "@/lib/server/actions/editor";
import { useEditor } from "../editor-context";
import type { Form } from "../fields/form";
import { ReferenceField } from "../fields/form-fields";
import { CredentialField } from "./credential-field";

/** Asks by itself only about the server that the form opened with: a half-typed address is somebody else's. */
export function useMcpTools(config: JsonObject): UseQueryResult<McpTool[]> {
  const { projectId } = useEditor();
  const server = { url: textOf(config.url).trim(), credential: textOf(config.credential) || null };
  const [first] = useState(server);
  return useQuery({
    queryKey: ["editor", "mcp-tools", projectId, server],
    queryFn: async () => {
      const result = await settle(listMcpTools(projectId, server));
      if (!result.ok) throw new Error(result.error.message);
      return result.value;
    },
    enabled: server.url !== "" && server.url === first.url,
    staleTime: Infinity,
    retry: false,
    retryOnMount: false,
    refetchOnWindowFocus: false,
  });
}

interface McpServerFieldsProps {
  /** Of the object that holds `url` and `credential`. */
  form: Form;
  tools: UseQueryResult<McpTool[]>;
}

export function McpServerFields({ form, tools }: McpServerFieldsProps): ReactNode {
  const { data, error, isFetching, refetch } = tools;
  return (
    <>
      <ReferenceField
        singleLine
        keepsKey
        form={form}
        name="url"
        label="Server URL"
        hint="Its Streamable HTTP address."
        placeholder="https://tools.example.com/mcp"
      />
      <CredentialField form={form} />
      <div className="flex items-center gap-2">
        <Button
          size="sm"
          disabled={!textOf(form.config.url).trim()}
          onClick={() => void refetch({ cancelRefetch: false })}
        >
          {isFetching ? <Spinner /> : <RefreshCw />}
          List tools
        </Button>
        <span role="status" className="text-xs text-ink-faint">
          {isFetching ? "Asking the server…" : data && `It has ${countOf(data.length, "tool")}.`}
        </span>
      </div>
      {error && !isFetching && <Callout tone="warning">{error.message}</Callout>}
    </>
  );
}
