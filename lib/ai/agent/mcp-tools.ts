import { resultOf, showResult } from "@/lib/ai/capabilities/call-record";
import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import { callTool, type ToolResult } from "@/lib/ai/mcp/call-tool";
import { nameList } from "@/lib/ai/mcp/failures";
import type { McpSpanData } from "@/lib/ai/mcp/records";
import { checkArguments, type CheckedArguments } from "@/lib/ai/mcp/tool-schema";
import { failureOf, type Warning } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { ToolCall, ToolMessage } from "@/lib/core/model";
import type { NodeContext, Span } from "@/lib/core/node-context";
import { NOT_RECORDED, NOT_STUBBED } from "@/lib/core/rehearsal";
import { derivedId } from "@/lib/platform/ids";
import { readOffer, type Source } from "./mcp-offer";
import { withOwnTools } from "./own-tools";
import type { Equipping } from "./run-agent";

/** Of the 128 that model servers take, the rest are kept for recall and for queries. */
const MOST_TOOLS = 120;
const MOST_CALLS_A_TURN = 50;

/** The toolbox with the tools of an Agent's MCP servers. Their calls run one after another. */
export async function withMcpTools(
  { toolbox, hasBlackboard, signal, note }: Equipping,
  sources: Source[],
  context: NodeContext,
): Promise<Toolbox> {
  const room = MOST_TOOLS - toolbox.tools.length;
  const offer = await context.checkpoint("mcp-tools", () => readOffer(sources, room, signal));
  for (const warning of offer.warnings) context.record.warn(warning);
  const tools = offer.tools.flatMap((it) => {
    const session = sources[it.source]?.session;
    return session ? { ...it, session, server: session.server.url.host } : [];
  });
  const specs = tools.map(({ spec }) => spec);
  note({
    mcp_tools: tools.map(({ spec, server, tool }) => ({ tool_name: spec.name, server, tool })),
  });
  let made = 0;

  async function callOne(call: ToolCall, turn: number, index: number): Promise<ToolMessage> {
    const target = tools.find(({ spec }) => spec.name === call.name);
    const spanKey = `mcp:${turn}:${index}`;
    const record = (status: Span["status"], outcome: Partial<McpSpanData>): void => {
      const data: McpSpanData = {
        call_id: call.id,
        turn,
        server: target?.server ?? null,
        tool: target?.tool ?? call.name,
        arguments: call.arguments,
        output: null,
        artifact_id: null,
        error: null,
        ...outcome,
      };
      context.record.span({ key: spanKey, kind: "mcp", name: call.name, status, data });
    };
    const reply = { role: "tool", tool_call_id: call.id } as const;
    const refuse = (error: Warning): ToolMessage => {
      record("refused", { error });
      return { ...reply, content: error.message, failed: true };
    };
    if (!target) {
      const known = nameList([...toolbox.tools, ...specs].map(({ name }) => name));
      return refuse({
        code: "unknown_tool",
        message: `There is no such tool. There are: ${known}.`,
      });
    }
    const checked = admit(call, index, target.schema);
    if ("code" in checked) return refuse(checked);

    record("running", {});
    const request = { run: context.run, tool: target.tool, ...checked, signal };
    const outside = {
      name: "mcp",
      fingerprint: ["agent", target.server, target.tool, call.arguments],
      writes: true,
      action: `call the MCP tool ${call.name}`,
      tool: { name: call.name, spanKey },
    };
    const outcome = await context
      .call(outside, async (attempt) => {
        // In another try the model may make another call at this place.
        const idempotencyKey = derivedId(
          attempt.idempotencyKey,
          call.name,
          JSON.stringify(call.arguments),
        );
        return forModel(await callTool(target.session, { ...request, idempotencyKey }));
      })
      .then(
        ({ output }) => ({ output, error: null }),
        (error: unknown) => ({ output: null, error: failureOf(error) }),
      );
    if (outcome.error && [NOT_STUBBED, NOT_RECORDED].includes(outcome.error.code)) {
      // The model may not mention it.
      context.record.warn(outcome.error);
      return refuse(outcome.error);
    }
    const status = outcome.error ? "failed" : "succeeded";
    const artifactId = hasBlackboard ? `${context.label}-mcp-${++made}` : null;
    const { content, isCut, value } = showResult(
      call.name,
      resultOf({ ...outcome, status }),
      artifactId,
    );
    const output = isCut && !artifactId ? null : outcome.output;
    record(status, { ...outcome, output, artifact_id: artifactId });
    return { ...reply, content, value, failed: status === "failed" };
  }

  return withOwnTools(toolbox, {
    tools: specs,
    // A made-up name too, so that its refusal lists the tools of both kinds.
    takes: (call) => !toolbox.tools.some(({ name }) => name === call.name),
    call: async (calls, turn) => {
      const replies: ToolMessage[] = [];
      for (const [index, call] of calls.entries()) replies.push(await callOne(call, turn, index));
      return replies;
    },
  });
}

function admit(call: ToolCall, index: number, schema: JsonObject): CheckedArguments | Warning {
  if (index >= MOST_CALLS_A_TURN)
    return {
      code: "too_many_calls",
      message: `Make at most ${MOST_CALLS_A_TURN} such calls in a turn.`,
    };
  if (call.unusable) return { code: "invalid_arguments", message: call.unusable };
  return checkArguments(schema, call.arguments, call.name);
}

/** Says each thing once: most servers repeat their structured content as text. */
function forModel({ text, structuredContent, files }: ToolResult): JsonObject {
  const bare = (json: string): string => json.replace(/\s/g, "");
  const isRepeat =
    structuredContent !== null && bare(text) === bare(JSON.stringify(structuredContent));
  return {
    ...(structuredContent !== null && { structuredContent }),
    ...(files.length > 0 && { files }),
    ...(!isRepeat && { text }),
  };
}
