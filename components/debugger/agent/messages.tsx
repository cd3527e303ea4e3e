import { Bot, CornerDownLeft, type LucideIcon, ScrollText, User, Wrench } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import { unfence } from "@/lib/contract/fence";
import type { AssistantMessage, ModelMessage, ToolCall, ToolMessage } from "@/lib/contract/model";
import { LongText } from "../detail/long-text";

const SYSTEM_PREVIEW = 160;

interface MessageProps {
  message: ModelMessage;
  /** By call id. */
  toolNames: ReadonlyMap<string, string>;
}

export function Message({ message, toolNames }: MessageProps): ReactNode {
  switch (message.role) {
    case "system":
      return (
        <Said icon={ScrollText} by="System">
          <div className="text-ink-muted">
            <LongText text={message.content} preview={SYSTEM_PREVIEW} />
          </div>
        </Said>
      );
    case "user":
      return (
        <Said icon={User} by="User">
          <LongText text={message.content} />
        </Said>
      );
    case "assistant":
      return <Reply message={message} />;
    case "tool":
      return <ToolResult message={message} name={toolNames.get(message.tool_call_id)} />;
  }
}

interface SaidProps {
  icon: LucideIcon;
  by: string;
  children: ReactNode;
}

function Said({ icon: Icon, by, children }: SaidProps): ReactNode {
  return (
    <div className="flex gap-3 px-3 py-2.5">
      <p className="flex h-5 w-18 shrink-0 items-center gap-1.5 text-xs font-medium text-ink-faint">
        <Icon aria-hidden className="size-3.5" />
        {by}
      </p>
      <div className="min-w-0 flex-1 space-y-2">{children}</div>
    </div>
  );
}

export function Reply({ message }: { message: AssistantMessage }): ReactNode {
  const { content, tool_calls: calls, passthrough } = message;
  const reasoning = passthrough?.reasoning_content ?? passthrough?.reasoning;
  return (
    <Said icon={Bot} by="Model">
      {typeof reasoning === "string" && reasoning && (
        <Disclosure label="Reasoning" className="text-ink-muted">
          <LongText text={reasoning} />
        </Disclosure>
      )}
      {content && <LongText text={content} markdown />}
      {calls.map((call) => (
        <AskedCall key={call.id} call={call} />
      ))}
      {!content && calls.length === 0 && <p className="text-ink-muted">The reply was empty.</p>}
    </Said>
  );
}

function AskedCall({ call }: { call: ToolCall }): ReactNode {
  return (
    <div className="space-y-1">
      <p className="flex items-center gap-1.5 text-xs/5 text-ink-muted">
        <Wrench aria-hidden className="size-3" />
        Calls <code className="min-w-0 wrap-anywhere text-ink">{call.name}</code>
      </p>
      {call.unusable ? (
        <p className="wrap-anywhere text-warning">{call.unusable}</p>
      ) : (
        <JsonView value={call.arguments} openDepth={2} />
      )}
    </div>
  );
}

function ToolResult({ message, name }: { message: ToolMessage; name?: string }): ReactNode {
  const { content, failed } = message;
  const parsed = useMemo(() => fencedJson(content), [content]);
  return (
    <Said icon={CornerDownLeft} by="Result">
      <div className="space-y-1">
        <p className="flex items-center gap-2 text-xs/5">
          <code className="min-w-0 wrap-anywhere">{name ?? message.tool_call_id}</code>
          {failed && <Badge tone="danger">Error</Badge>}
        </p>
        {parsed ? <JsonView value={parsed.value} openDepth={2} /> : <LongText text={content} />}
      </div>
    </Said>
  );
}

/** Null for plain text, and for JSON that was cut short before the model got it. */
function fencedJson(content: string): { value: unknown } | null {
  try {
    return { value: JSON.parse(unfence(content) ?? "") };
  } catch {
    return null;
  }
}
