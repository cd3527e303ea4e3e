// Puts each need into the gap that it is most like. One costs the same however many came before.
import { unitVector, VectorIndex, type PackedVector } from "@/lib/ai/search/vector-index";
import { countShared, sharedTopics, topicsOf, type Topics } from "./topics";

export interface Need {
  need: string;
  vector: PackedVector | null;
  vectorModel: string | null;
  leastCosine: number | null;
}

interface Group {
  id: string;
  wordings: Topics[];
  topics: Topics;
}

/** The latest gaps that one model has a vector for. A new one takes the place of the oldest. */
interface Meanings {
  index: VectorIndex;
  ids: string[];
  added: number;
}

/** How many of a gap's wordings say what it is about. */
export const MOST_WORDINGS = 10;
export const MOST_BY_MEANING = 500;
const MOST_BY_TOPIC = 50;
/** The cosine of two sets of topics: one in common is enough for three and three. */
const LEAST_LIKENESS = 0.33;

export class Grouper {
  private readonly groups = new Map<string, Group>();
  private readonly byWording = new Map<string, string>();
  private readonly byTopic = new Map<string, Group[]>();
  private readonly byModel = new Map<string, Meanings>();

  /** The id of the need's gap, which is `newId` if it is like none. */
  place(need: Need, newId: string): string {
    const topics = topicsOf(need.need);
    const id =
      this.byWording.get(keyOf(need.need, topics)) ??
      this.likeInWords(topics) ??
      this.likeInMeaning(need) ??
      newId;
    this.addWording(id, need.need);
    this.addMeaning(id, need);
    return id;
  }

  addWording(id: string, need: string): void {
    const topics = topicsOf(need);
    const key = keyOf(need, topics);
    if (this.byWording.get(key) === id) return;
    this.byWording.set(key, id);
    const group = this.groups.get(id) ?? { id, wordings: [], topics };
    this.groups.set(id, group);
    if (group.wordings.length === MOST_WORDINGS) return;
    group.wordings.push(topics);
    group.topics = sharedTopics(group.wordings);
    for (const topic of group.topics) {
      const others = this.byTopic.get(topic)?.filter((other) => other !== group) ?? [];
      this.byTopic.set(topic, [...others, group].slice(-MOST_BY_TOPIC));
    }
  }

  /** A gap keeps its first vector, so that it cannot drift from one subject to the next. */
  addMeaning(id: string, { vector, vectorModel }: Pick<Need, "vector" | "vectorModel">): void {
    if (!vector || !vectorModel) return;
    const known = this.byModel.get(vectorModel);
    const meanings = known ?? { index: new VectorIndex(vector.length), ids: [], added: 0 };
    this.byModel.set(vectorModel, meanings);
    if (meanings.ids.includes(id)) return;
    const position = meanings.added++ % MOST_BY_MEANING;
    meanings.index.set(position, vector);
    meanings.ids[position] = id;
  }

  private likeInWords(topics: Topics): string | undefined {
    const candidates = new Set([...topics].flatMap((topic) => this.byTopic.get(topic) ?? []));
    let best: { id?: string; likeness: number } = { likeness: LEAST_LIKENESS };
    for (const { id, topics: theirs } of candidates) {
      const likeness = countShared(topics, theirs) / Math.sqrt(topics.size * theirs.size);
      if (likeness > best.likeness) best = { id, likeness };
    }
    return best.id;
  }

  private likeInMeaning({ vector, vectorModel, leastCosine }: Need): string | undefined {
    const meanings = this.byModel.get(vectorModel ?? "");
    if (!meanings || !vector || leastCosine === null) return undefined;
    const query = unitVector(new Float32Array(new Int8Array(vector)));
    const cosines = meanings.index.score(query, meanings.ids.length);
    const highest = Math.max(...cosines.filter(Number.isFinite));
    return highest >= leastCosine ? meanings.ids[cosines.indexOf(highest)] : undefined;
  }
}

function keyOf(need: string, topics: Topics): string {
  return [...topics].sort().join(" ") || need.toLowerCase();
}
