import type { Toolbox } from "@/lib/ai/capabilities/toolbox";
import { foundPassages } from "@/lib/ai/knowledge/finding/found-passages";
import type { Citation } from "@/lib/core/citation-views";
import type { Json } from "@/lib/core/json";
import { citedIn, holdsPassages, withCheckedMarks } from "@/lib/core/marks";
import type { EffectContext } from "@/lib/core/node-context";
import { throughOutage } from "@/lib/platform/db/outage";
import type { EarlierTurn } from "../history";
import type { CollectionOffer } from "./offer";
import { withOverlooked } from "./overlooked";
import { withKnowledge } from "./tool";

const RULE = `When a statement rests on a numbered passage of a document, put that number after it, as in [1]. Keep such marks when you repeat a tool's answer. Never make one up.`;

/** One agent step's use of documents, from its search tool to the marks in its answer. */
export class Citing {
  private readonly given = new Map<number, Citation>();

  /** There is no `offer` in a step that began before there were collections, which replays as it ran. */
  constructor(
    private readonly offer: CollectionOffer | undefined,
    /** Its instructions and its message, which may hold what a node before it found. */
    private readonly opening: string[],
    private readonly context: EffectContext,
  ) {}

  get canSearch(): boolean {
    return Boolean(this.offer?.visible.length);
  }

  /** For the system prompt. */
  get rule(): string {
    const hasCollections =
      this.canSearch || this.offer?.skipped.some(({ reason }) => reason === "disabled");
    return hasCollections || (this.offer && this.opening.some(holdsPassages)) ? RULE : "";
  }

  equip(toolbox: Toolbox): Toolbox {
    return withKnowledge(toolbox, this.offer?.visible ?? [], this.given, this.context);
  }

  /** Goes around all the tools. */
  watch(toolbox: Toolbox, readRequest: () => string): Toolbox {
    const collections = this.offer?.visible ?? [];
    if (collections.length === 0) return toolbox;
    return withOverlooked(toolbox, collections, readRequest(), this.given, this.context);
  }

  /** Each turn of a conversation numbers its own passages, so an earlier mark would mislead. */
  withoutMarks(turns: EarlierTurn[]): EarlierTurn[] {
    if (!this.rule) return turns;
    return turns.map((turn) => ({ ...turn, answer: withCheckedMarks(turn.answer, new Set()) }));
  }

  /** Drops each mark whose passage the step was not given, by a search, a node or the `results` of its calls. */
  async check<Value extends Json>(answer: Value, results: Json[]): Promise<Value> {
    if (!this.offer || citedIn(answer).length === 0) return answer;
    const { given, context } = this;
    const claimed = citedIn([...this.opening, ...results]).filter((n) => !given.has(n));
    const confirm = async (): Promise<number[]> =>
      (await throughOutage(() => foundPassages(context.run.id, claimed))).map(({ n }) => n);
    const handed = claimed.length > 0 ? await context.observe("citations", confirm) : [];
    const valid = new Set([...given.keys(), ...handed]);
    // Where no documents are involved, a number in brackets is just text.
    const involvesDocuments = this.rule !== "" || this.offer.skipped.length + valid.size > 0;
    return involvesDocuments ? withCheckedMarks(answer, valid) : answer;
  }
}
