import { startServer } from "@/test/process";
import { BenchCollection, readSet, report, type RetrievalSet } from "./collection";

const TARGETS = {
  "xquad-en": { words: 95, both: 95 },
  "xquad-zh": { words: 95, both: 95 },
  scifact: { words: 68, both: 73 },
};

function gainOf(relevances: number[]): number {
  return relevances.slice(0, 10).reduce((sum, gain, rank) => sum + gain / Math.log2(rank + 2), 0);
}

/** nDCG@10 of documents, each at the rank of its best passage. */
async function score(
  collection: BenchCollection,
  { queries, qrels }: RetrievalSet,
): Promise<number> {
  let total = 0;
  for (const [id, relevant] of Object.entries(qrels)) {
    const hits = await collection.search(queries[id] ?? "", 20);
    const ranked = [...new Set(hits.map(({ path }) => path.replace(/\.txt$/, "")))];
    const ideal = gainOf(Object.values(relevant).sort((a, b) => b - a));
    total += gainOf(ranked.map((document) => relevant[document] ?? 0)) / ideal;
  }
  return (100 * total) / Object.keys(qrels).length;
}

export async function measureQuality(folder: string, model: string | undefined): Promise<void> {
  const server = await startServer();
  for (const [name, target] of Object.entries(TARGETS)) {
    const set = readSet(folder, name);
    const collection = await new BenchCollection(server).create(name);
    await collection.add(Object.entries(set.docs).map(([id, text]) => [`${id}.txt`, text]));
    const words = await score(collection, set);
    report(`${name}, words: nDCG@10 ${words.toFixed(2)}`, words >= target.words);
    if (!model) continue;
    await collection.embedWith({ api: "local", model });
    const both = await score(collection, set);
    report(
      `${name}, with vectors: nDCG@10 ${both.toFixed(2)}`,
      both >= Math.max(target.both, words - 1),
    );
  }
  await server.kill();
}
