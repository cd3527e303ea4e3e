import { Bot, CornerDownLeft, type LucideIcon, ScrollText, User, Wrench } from "lucide-react";
import { type ComponentProps, type ReactNode, useMemo } from "react";
import { FileChip } from "@/components/files/file-chip";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { countOf } from "@/components/ui/format-number";
import { JsonView } from "@/components/ui/json-view";
import { isQueryTool } from "@/lib/ai/agent/attachments/wording";
import { unfence } from "@/lib/core/fence";
import { isJsonObject } from "@/lib/core/json";
import { parseStructure } from "@/lib/core/json-text";
import type { AssistantMessage, ModelMessage, ToolCall, ToolMessage } from "@/lib/core/model";
import type { QueryResult } from "@/lib/files/reading/reading";
import { LongText } from "../detail/long-text";
import { QueryOutcome, Sql } from "./query-view";

const SYSTEM_PREVIEW = 160;
const RESULT_PREVIEW = 600;
const FENCE_END = "\n</data>";

interface MessageProps {
  message: ModelMessage;
  /** By call id. */
  toolNames: ReadonlyMap<string, string>;
}

/** The earlier turns of a conversation are folded away, in their place after the system prompt. */
export function Messages({
  messages,
  toolNames,
}: Omit<MessageProps, "message"> & { messages: ModelMessage[] }): ReactNode {
  const earlier = messages.filter((message) => message.earlier);
  const draw = (message: ModelMessage, position: number): ReactNode => (
    <Message key={position} message={message} toolNames={toolNames} />
  );
  return messages.map((message, position) => {
    if (!message.earlier) return draw(message, position);
    if (message !== earlier[0]) return null;
    const label = `Earlier in the conversation (${countOf(earlier.length, "message")})`;
    return (
      <Disclosure key={position} label={label} className="px-3 py-1.5 text-xs">
        <div className="mb-1.5 divide-y rounded-md border text-sm">{earlier.map(draw)}</div>
      </Disclosure>
    );
  });
}

function Message({ message, toolNames }: MessageProps): ReactNode {
  switch (message.role) {
    case "system":
      return (
        <MessageBlock icon={ScrollText} by="System">
          <div className="text-ink-muted">
            <LongText text={message.content} preview={SYSTEM_PREVIEW} />
          </div>
        </MessageBlock>
      );
    case "user":
      return (
        <MessageBlock icon={User} by="User">
          <Content text={message.content} />
          {message.images && (
            <div role="group" aria-label="Images" className="flex flex-wrap gap-2">
              {message.images.map((image) => (
                <FileChip key={image.id} file={image} />
              ))}
            </div>
          )}
        </MessageBlock>
      );
    case "assistant":
      return <Reply message={message} />;
    case "tool":
      return <ToolResult message={message} name={toolNames.get(message.tool_call_id)} />;
  }
}

interface MessageBlockProps {
  icon: LucideIcon;
  by: string;
  children: ReactNode;
}

function MessageBlock({ icon: Icon, by, children }: MessageBlockProps): ReactNode {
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
    <MessageBlock icon={Bot} by="Model">
      {typeof reasoning === "string" && reasoning && (
        <Disclosure label="Reasoning" className="text-ink-muted">
          <LongText text={reasoning} />
        </Disclosure>
      )}
      {content && <Content text={content} markdown />}
      {calls.map((call) => (
        <AskedCall key={call.id} call={call} />
      ))}
      {!content && calls.length === 0 && <p className="text-ink-muted">The reply was empty.</p>}
    </MessageBlock>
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
        <Arguments call={call} />
      )}
    </div>
  );
}

function Arguments({ call: { name, arguments: given } }: { call: ToolCall }): ReactNode {
  if (isQueryTool(name) && typeof given.sql === "string") return <Sql text={given.sql} />;
  return <JsonView value={given} openDepth={2} />;
}

function rowsIn(content: string): QueryResult | null {
  const value = parseStructure(unfence(content) ?? "");
  return isJsonObject(value) && Array.isArray(value.rows)
    ? (value as unknown as QueryResult)
    : null;
}

function ToolResult({ message, name }: { message: ToolMessage; name?: string }): ReactNode {
  const { content, failed } = message;
  const rows = name && isQueryTool(name) ? rowsIn(content) : null;
  return (
    <MessageBlock icon={CornerDownLeft} by="Result">
      <div className="space-y-1">
        <p className="flex items-center gap-2 text-xs/5">
          <code className="min-w-0 wrap-anywhere">{name ?? message.tool_call_id}</code>
          {failed && <Badge tone="danger">Error</Badge>}
        </p>
        {rows ? <QueryOutcome result={rows} error={null} /> : <ToolText content={content} />}
      </div>
    </MessageBlock>
  );
}

/** What a tool gave the model. A note after the data, such as that it was cut, is always in view. */
export function ToolText({ content }: { content: string }): ReactNode {
  const data = unfence(content);
  if (data === null) return <Content text={content} />;
  const note = content.slice(content.indexOf(FENCE_END) + FENCE_END.length).trim();
  return (
    <div className="space-y-1">
      <Content
        text={data}
        textStyle="rounded-md border bg-subtle px-3 py-2 font-mono text-xs/5"
        preview={RESULT_PREVIEW}
      />
      {note && (
        <div className="text-xs text-ink-muted">
          <LongText text={note} />
        </div>
      )}
    </div>
  );
}

interface ContentProps extends ComponentProps<typeof LongText> {
  /** For text that is not JSON. */
  textStyle?: string;
}

function Content({ textStyle, ...props }: ContentProps): ReactNode {
  const { text } = props;
  const structure = useMemo(() => parseStructure(text), [text]);
  if (structure) return <JsonView value={structure} />;
  return (
    <div className={textStyle}>
      <LongText {...props} />
    </div>
  );
}
