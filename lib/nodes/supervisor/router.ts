import { Dialogue } from "@/lib/ai/agent/dialogue";
import { askWithoutTools } from "@/lib/ai/agent/loop";
import type { ModelCalls } from "@/lib/ai/agent/model-calls";
import { asMessage } from "@/lib/ai/agent/prompt";
import type { Json } from "@/lib/core/json";
import type { MemoryKeys } from "@/lib/core/node-definition";
import { decisionSchema, readDecision, type Offer } from "./decision";
import type { TeamMemory } from "./memory";
import { paragraphs, question, REPLY_FORM, report, situation, type Round } from "./prompt";
import { DONE, type Decision, type RejectedTry } from "./records";

export const MAX_TRIES = 3;

/** Past either, the dialogue starts again from the situation as it stands, so a request stays bounded. */
const MOST_MESSAGES = 40;
const MOST_CHARACTERS = 40_000;

export interface Routing {
  /** Null if every try was rejected. */
  decision: Decision | null;
  rejected: RejectedTry[];
}

export interface Outlook {
  system: string;
  goal: Json;
  memory: TeamMemory;
  readKeys: MemoryKeys;
}

/** A Supervisor's dialogue with its model. Each request adds only what happened since the last. */
export class Router {
  private readonly dialogue: Dialogue;
  private seenVersion = 0;

  constructor(
    calls: ModelCalls,
    private readonly outlook: Outlook,
  ) {
    const opening = { system: outlook.system, earlier: [], request: "", images: [] };
    this.dialogue = new Dialogue(calls, opening);
  }

  async route(rounds: Round[], left: number, offer: Offer): Promise<Routing> {
    const { dialogue } = this;
    this.tell(rounds, question(left, offer));
    const visited = new Set(rounds.map(({ decision }) => decision.next_node));
    const workers = offer.targets.filter((target) => target !== DONE && !visited.has(target));
    dialogue.facts = { request: asMessage(this.outlook.goal), unvisited: [...workers, DONE] };
    const output = { name: "decision", schema: decisionSchema(offer) };
    const rejected: RejectedTry[] = [];
    while (rejected.length < MAX_TRIES) {
      const { content } = await askWithoutTools({
        dialogue,
        ask: (tools) => dialogue.ask(tools, output, "routing"),
      });
      const read = readDecision(content, offer);
      if (!("fault" in read)) return { decision: read, rejected };
      rejected.push(read);
      dialogue.add([
        { role: "user", content: `That cannot be used. ${read.fault} Decide again. ${REPLY_FORM}` },
      ]);
    }
    return { decision: null, rejected };
  }

  private tell(rounds: Round[], asked: string): void {
    const { goal, memory, readKeys } = this.outlook;
    const last = rounds.at(-1);
    if (last && !this.isLong()) {
      const news = report(last, memory.read(readKeys, this.seenVersion));
      this.dialogue.add([{ role: "user", content: paragraphs([news, asked]) }]);
    } else {
      const whole = situation(goal, memory.read(readKeys), rounds);
      this.dialogue.restart(paragraphs([whole, last ? report(last, {}) : "", asked]), []);
    }
    this.seenVersion = memory.version;
  }

  private isLong(): boolean {
    const added = this.dialogue.history.slice(1);
    const characters = added.reduce((sum, { content }) => sum + content.length, 0);
    return added.length >= MOST_MESSAGES || characters > MOST_CHARACTERS;
  }
}
