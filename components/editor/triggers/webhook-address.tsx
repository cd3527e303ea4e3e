import { Terminal } from "lucide-react";
import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { Input } from "@/components/ui/input";
import type { JsonObject } from "@/lib/core/json";
import { DEFAULT_INPUT_SCHEMA } from "@/lib/core/workflow/input-schema";
import { useEditor } from "../editor-context";
import { startSchema } from "../state/start-node";
import { curlLine } from "./curl-line";

export function WebhookAddress({ url, entry }: { url: string; entry: JsonObject }): ReactNode {
  const isSigned = Boolean(entry.credential);
  const { store } = useEditor();
  const command = (): string =>
    curlLine(url, startSchema(store.getState()) ?? DEFAULT_INPUT_SCHEMA, isSigned);
  return (
    <div className="flex items-center gap-1">
      <Input
        readOnly
        aria-label="Address"
        className="min-w-0 flex-1 truncate font-mono text-xs"
        value={url}
        onFocus={(event) => event.target.select()}
      />
      <CopyButton text={url} label="Copy the address" />
      {!entry.signature && (
        <CopyButton
          text={command}
          icon={Terminal}
          label={isSigned ? "Copy a curl command, which signs with $SECRET" : "Copy a curl command"}
        />
      )}
    </div>
  );
}
