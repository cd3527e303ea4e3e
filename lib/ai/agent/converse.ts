import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import type { Json, JsonObject } from "@/lib/core/json";
import type { ModelChoice, TextListener } from "@/lib/core/model";
import type { NodeContext } from "@/lib/core/node-context";
import { askedOf } from "./asked";
import { attachmentFacts } from "./attachments/gather";
import { withQueries } from "./attachments/queries";
import type { Background } from "./background";
import { SEARCH_TOOL } from "./capability-search";
import { Compressor } from "./compression";
import { DEFAULT_COMPRESSION_THRESHOLD, type AgentSettings } from "./config";
import { Dialogue } from "./dialogue";
import { earlierCallsNote, earlierMessages } from "./earlier-turns";
import { Citing } from "./knowledge/citing";
import type { CollectionOffer } from "./knowledge/offer";
import { KNOWLEDGE_TOOL } from "./knowledge/records";
import { answer, type Loop } from "./loop";
import { ModelCalls } from "./model-calls";
import { outputContract } from "./output-contract";
import { askedFacts, systemPrompt } from "./prompt";
import { withRecall } from "./recall";
import { GAP_TOOL, withGapReports } from "./report-gap";
import { outputInstruction, structuredOutput } from "./structured-output";

export interface Briefing {
  model: ModelChoice;
  message: string;
  background: Background;
  maxIterations: number;
  used: Loop["used"];
  /** Fenced text about this user, which comes last since it differs from run to run. */
  advice: string[];
  knowledge: CollectionOffer | undefined;
  today: string;
  isGuarded: boolean;
  reportsGaps: boolean;
  delegates: boolean;
  hasBlackboard: boolean;
  toolbox: Toolbox;
  signal: AbortSignal;
}

export interface Answer {
  output: JsonObject;
  /** The prose reply, or the declared fields as JSON if there was none. */
  response: string;
}

/** From the prompt to the node's output. */
export async function converse(
  config: AgentSettings,
  briefing: Briefing,
  context: NodeContext,
): Promise<Answer> {
  const { model, message, advice, delegates, maxIterations, signal } = briefing;
  const { attachments, earlier, earlierResults } = briefing.background;
  const instructions = context.scope.text(config.instructions);
  const citing = new Citing(briefing.knowledge, [instructions, message], context);
  const equipped = citing.equip(briefing.toolbox);
  const contract = outputContract(config.output_fields);
  const hasTools = equipped.tools.length + attachments.tables.length > 0;
  const hasBlackboard = briefing.toolbox.tools.length > 0 && briefing.hasBlackboard;
  // With nothing to call, a prose answer first would only be paid for and thrown away.
  const directSchema = !hasTools && "schema" in contract ? contract.schema : null;
  const reportsGaps = briefing.reportsGaps && !directSchema;
  const reporting = reportsGaps ? withGapReports(equipped, message, context) : equipped;
  const toolbox = citing.watch(
    withQueries(reporting, attachments.tables, context, signal),
    () => askedOf(config, context, []).request,
  );
  const system = systemPrompt({
    instructions,
    citing: citing.rule,
    delegates,
    hasTools,
    inTeam: context.assignment !== null,
    output: directSchema ? outputInstruction(directSchema) : expectation(config),
    today: briefing.today,
    attachments: attachments.prompt,
    earlierCalls: hasTools ? earlierCallsNote(earlier, earlierResults) : "",
    advice,
  });

  // A stream that cannot take text back counts on a Super Agent with no calls to write only its answer.
  const searchesUnannounced = citing.canSearch && !delegates && "max_capability_calls" in config;
  // Prose that is only a step towards the declared fields, or towards a team's goal, is nobody's answer.
  const say: TextListener | undefined =
    "prose" in contract && !context.assignment && !searchesUnannounced
      ? (text, offset) => context.say(text, offset)
      : undefined;
  const calls = new ModelCalls(context, model, signal, say);
  const dialogue = new Dialogue(calls, {
    system,
    earlier: earlierMessages(citing.withoutMarks(earlier)),
    request: message,
    images: attachments.images,
  });
  dialogue.facts = {
    ...askedFacts(config, context),
    ...attachmentFacts(attachments),
    ...(citing.canSearch && { knowledgeTool: KNOWLEDGE_TOOL }),
    ...(reportsGaps && { gapTool: GAP_TOOL.name }),
    capabilities: briefing.toolbox.tools
      .filter((tool) => tool !== SEARCH_TOOL)
      .map((tool) => ({ ...tool, examples: toolbox.examplesOf(tool.name) })),
  };
  const threshold = config.context_compression_threshold ?? DEFAULT_COMPRESSION_THRESHOLD;
  const compressor = new Compressor(dialogue, calls, context, { threshold, hasBlackboard });
  const loop: Loop = {
    dialogue,
    ask: (tools, output) => compressor.ask(tools, output),
    toolbox: hasBlackboard ? withRecall(toolbox, context) : toolbox,
    maxIterations,
    used: briefing.used,
    record: context.record,
    isGuarded: briefing.isGuarded,
    isFinalAnswer: "prose" in contract,
    retract: () => say?.("", 0),
  };

  const written = directSchema ? "" : await answer(loop);
  const prose = await citing.check(written, resultsOf(dialogue));
  if ("prose" in contract) {
    if (prose !== written) say?.(prose, 0);
    return { output: Object.fromEntries([[contract.prose, prose]]), response: prose };
  }
  dialogue.facts.answer = prose;
  if (!directSchema) dialogue.add([{ role: "user", content: outputInstruction(contract.schema) }]);
  const output = await citing.check(
    await structuredOutput(loop, contract.schema),
    resultsOf(dialogue),
  );
  return { output, response: prose || JSON.stringify(output) };
}

function resultsOf(dialogue: Dialogue): Json[] {
  return dialogue.currentFacts().results?.map(({ value }) => value) ?? [];
}

/** Tells the model beforehand what it must find out, without asking for JSON yet. */
function expectation({ output_fields }: AgentSettings): string {
  const fields = Object.entries(output_fields ?? {});
  const lines = fields.map(([name, { description }]) =>
    typeof description === "string" ? `- ${name}: ${description}` : `- ${name}`,
  );
  const saysNothing =
    fields.length === 0 || (fields.length === 1 && fields[0]?.[1].description === undefined);
  return saysNothing ? "" : `Your answer must settle:\n${lines.join("\n")}`;
}
