import type { Asked } from "@/lib/ai/capabilities/ranking";
import type { Selection, VisiblePin } from "@/lib/ai/capabilities/selection";
import {
  openToolbox,
  type CallLimits,
  type FinishedCall,
  type Toolbox,
} from "@/lib/ai/capabilities/toolbox";
import { chooseModel } from "@/lib/ai/models/open-model";
import { MINUTE_MS, withDeadline } from "@/lib/core/deadline";
import { failureOf, StepError, type Warning } from "@/lib/core/errors";
import type { ModelChoice } from "@/lib/core/model";
import type { NodeContext, NodeResult } from "@/lib/core/node-context";
import { connectionOf } from "@/lib/core/rehearsal";
import { settings } from "@/lib/platform/settings/settings";
import { unreadFault } from "./attachments/unread";
import { effectiveIterations, readBackground, type Background } from "./background";
import { askedOf } from "./asked";
import { withCapabilitySearch } from "./capability-search";
import type { AgentSettings } from "./config";
import { converse, type Answer } from "./converse";
import type { EarlierTurn } from "./history";
import { offerCollections, type CollectionChoice, type CollectionOffer } from "./knowledge/offer";
import { outputContract } from "./output-contract";
import { userMessage } from "./prompt";
import type { AgentStepInput, VisibleCapability } from "./records";
import { todayNote } from "./today";

/** How one kind of agent differs from the other. `Known` is what it reads when its step starts. */
export interface AgentKind<Known = null> {
  /** Called once for each try, however often it is recovered. */
  look: (ask: () => Promise<Asked>) => Promise<{ selection: Selection; known: Known }>;
  collections: CollectionChoice;
  limits: CallLimits;
  /** Null leaves it to the run's own deadline. */
  timeoutMinutes: number | null;
  /** Whether the delegation rules are added to the instructions. */
  delegates: boolean;
  /** Records what is known, and gives further values for the step's input. */
  note?: (known: Known) => Partial<AgentStepInput>;
  /** Gives the toolbox with further tools. */
  equip?: (equipping: Equipping) => Promise<Toolbox>;
  /** Text for the end of the system prompt. */
  advise?: (known: Known, message: string) => Promise<string[]>;
  /** Called when the loop is over, either way. What it gives is the step's follow-up. */
  conclude?: (known: Known, outcome: Outcome) => Promise<object | undefined>;
}

export interface Equipping {
  toolbox: Toolbox;
  hasBlackboard: boolean;
  signal: AbortSignal;
  /** Adds to the step's input. */
  note: (more: Partial<AgentStepInput>) => void;
}

export interface Outcome {
  model: ModelChoice;
  earlier: EarlierTurn[];
  message: string;
  /** Null if the step is failing. */
  response: string | null;
  calls: FinishedCall[];
}

interface Preparation<Known> {
  selection: Selection;
  known: Known;
  model: ModelChoice | Warning;
  background: Background;
  hasBlackboard: boolean;
  /** By the run's own clock, which stands still while it waits. */
  startedAt: number;
  timeoutMinutes: number | null;
  /** These two are absent from a checkpoint of the first release, whose step must replay as it ran. */
  isGuarded?: true;
  today?: string;
  /** Absent in the same way. */
  knowledge?: CollectionOffer;
  reportsGaps?: boolean;
}

export async function runAgent<Known>(
  config: AgentSettings,
  kind: AgentKind<Known>,
  context: NodeContext,
): Promise<NodeResult> {
  const prepared = await prepare(config, kind, context);
  const { selection, known, background, hasBlackboard } = prepared;
  // A retry gets what is left of the first try's time, turns and calls.
  const { startedAt, timeoutMinutes } = context.tries.carry("clock", prepared);
  const used = context.tries.carry("used", { turns: 0, calls: 0 });
  const maxIterations = effectiveIterations(config, background);
  const input: AgentStepInput = {
    message: "",
    capabilities_visible: selection.visible.map(shown),
    capabilities_skipped: selection.skipped,
    ...collectionsShown(prepared.knowledge),
    attachments: background.attachments.files,
    max_iterations: maxIterations,
    ...(timeoutMinutes === null ? {} : { timeout_minutes: timeoutMinutes }),
    ...kind.note?.(known),
  };
  // Once before the message is made, as a declared input that finds nothing fails the step.
  const record = (more: Partial<AgentStepInput>): void =>
    context.record.input({
      ...Object.assign(input, more),
      ...(selection.packed && { capabilities_skipped: selection.packed }),
    });
  record({});
  const message = userMessage(config, context);
  record({ message });
  if (selection.warning) context.record.warn(selection.warning);
  for (const warning of background.warnings) context.record.warn(warning);
  if (background.error) throw new StepError(background.error.code, background.error.message);
  const model = usableModel(prepared.model, config);

  const deadline = startedAt + context.run.waitedMs + (timeoutMinutes ?? Infinity) * MINUTE_MS;
  const timedOut = (): StepError =>
    new StepError(
      "agent_timeout",
      `The agent did not finish within its ${timeoutMinutes} minutes.`,
    );
  const advice = (await kind.advise?.(known, message)) ?? [];
  let calls: FinishedCall[] = [];
  const result = await withDeadline(
    context.signal,
    deadline,
    timedOut,
    async (signal): Promise<Answer> => {
      const toolbox = await openToolbox(
        selection,
        { ...kind.limits, hasBlackboard },
        context,
        signal,
      );
      calls = toolbox.finished;
      const noteFound = (pins: VisiblePin[]): void => {
        const found = pins.map((pin) => ({ ...shown(pin), found_by_search: true as const }));
        record({ capabilities_visible: [...input.capabilities_visible, ...found] });
      };
      const searching =
        selection.isRanked &&
        selection.packed &&
        withCapabilitySearch(toolbox, selection.packed, context, noteFound);
      const unequipped = searching || toolbox;
      const briefing = {
        model,
        message,
        background,
        maxIterations,
        used,
        advice,
        knowledge: prepared.knowledge,
        today: prepared.today ?? "",
        isGuarded: prepared.isGuarded ?? false,
        reportsGaps: prepared.reportsGaps ?? false,
        delegates: kind.delegates,
        hasBlackboard,
        toolbox:
          (await kind.equip?.({ toolbox: unequipped, hasBlackboard, signal, note: record })) ??
          unequipped,
        signal,
      };
      return converse(config, briefing, context);
    },
  ).catch(failureOf);
  used.calls += calls.length;
  const hasNoCallsLeft = used.calls > 0 && used.calls >= kind.limits.maxCalls;
  if (used.turns >= maxIterations || hasNoCallsLeft) context.tries.stop();

  const response = "output" in result ? result.response : null;
  const followUp = await kind.conclude?.(known, {
    model,
    earlier: background.earlier,
    message,
    response,
    calls,
  });
  if (!("output" in result)) throw new StepError(result.code, result.message);
  return { output: result.output, followUp };
}

function shown({
  snapshot_id: _pinned,
  bindings: _filled,
  ...rest
}: VisiblePin): VisibleCapability {
  return rest;
}

function collectionsShown(offer: CollectionOffer | undefined): Partial<AgentStepInput> {
  if (!offer || offer.visible.length + offer.skipped.length === 0) return {};
  return { collections_visible: offer.visible, collections_skipped: offer.skipped };
}

/** A missing model is kept as a value, so that the step still records what it could have called. */
function prepare<Known>(
  config: AgentSettings,
  kind: AgentKind<Known>,
  context: NodeContext,
): Promise<Preparation<Known>> {
  return context.observe("prepare", async ({ deadline }) => {
    const reading = readBackground(config, context);
    const [seen, model, background, offer] = await Promise.all([
      kind.look(async () => askedOf(config, context, (await reading).earlier)),
      chooseModel(context.run.projectId, connectionOf(context.run, config.llm_config_id)).catch(
        failureOf,
      ),
      reading,
      offerCollections(context.run, kind.collections).catch(failureOf),
    ]);
    if ("code" in offer) background.error ??= offer;
    background.error ??= await unreadFault(
      background.attachments,
      config,
      seen.selection,
      context.run,
    );
    const startedAt = Date.now() - context.run.waitedMs;
    const minutesLeft = (deadline - Date.now()) / MINUTE_MS;
    const timeoutMinutes =
      kind.timeoutMinutes && effectiveTimeout(kind.timeoutMinutes, minutesLeft);
    return {
      ...seen,
      model,
      background,
      hasBlackboard: settings().blackboard,
      startedAt,
      timeoutMinutes,
      knowledge: "code" in offer ? undefined : offer,
      reportsGaps: kind.delegates,
      isGuarded: true,
      today: todayNote(context.run.timezone),
    };
  });
}

/** The connection may have changed since the contract was checked at its save. */
function usableModel(model: ModelChoice | Warning, config: AgentSettings): ModelChoice {
  if ("code" in model) throw new StepError(model.code, model.message);
  if (model.structured_output || "prose" in outputContract(config.output_fields)) return model;
  const message = `The declared outputs need structured output, which the connection "${model.connection_name}" does not do.`;
  throw new StepError("configuration_error", message);
}

/** Short enough that the agent fails with its own error before its run times out. */
export function effectiveTimeout(wantedMinutes: number, minutesLeft: number): number {
  const allowed = minutesLeft < 10 ? minutesLeft / 2 : minutesLeft - 5;
  return Math.min(wantedMinutes, Math.max(0, Math.floor(allowed * 10_000) / 10_000));
}
