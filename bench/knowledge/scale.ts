// Passages that are made of SciFact's sentences. Their vectors are synthetic: a scan costs the same.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { startServer } from "@/test/process";
import { closeServices, startService } from "@/test/web-service";
import { percentile } from "../percentile";
import { memoryOf } from "../runs/memory";
import { BenchCollection, readSet, report } from "./collection";

const PASSAGES_A_FILE = 20;
const SENTENCES_A_PASSAGE = 4;
const DIMENSIONS = 384;
const QUERIES = 60;

type Search = (query: string) => Promise<unknown>;

/** Like ours, it ranks every passage that has any word of the query. */
const FULL_TEXT = `SELECT text, ts_rank(words, query) AS rank
  FROM peer.words, CAST(replace(plainto_tsquery('english', $1)::text, '&', '|') AS tsquery) query
  WHERE words @@ query ORDER BY rank DESC LIMIT 10`;

function vectorOf(text: string): number[] {
  const bytes = createHash("shake128", { outputLength: DIMENSIONS }).update(text).digest();
  return Array.from(bytes, (byte) => (byte % 19) - 9);
}

function* filesOf(abstracts: string[], count: number): Generator<[string, string]> {
  const sentences = abstracts.flatMap((text) => text.split(/(?<=\.) /));
  let seed = 1;
  const next = (): string =>
    sentences[(seed = (seed * 48_271) % 2_147_483_647) % sentences.length] ?? "";
  const section = (): string =>
    `# Section\n${Array.from({ length: SENTENCES_A_PASSAGE }, next).join(" ").replace(/\s+/g, " ")}`;
  for (let file = 0; file < count; file++)
    yield [`${file}.md`, Array.from({ length: PASSAGES_A_FILE }, section).join("\n")];
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The two take turns, so that a busy moment slows both. */
async function compare(
  name: string,
  queries: string[],
  ours: Search,
  theirs: Search,
  mostShare: number,
): Promise<void> {
  const times: [number[], number[]] = [[], []];
  for (const query of queries) {
    times[0].push(await timed(() => ours(query)));
    times[1].push(await timed(() => theirs(query)));
  }
  const [own = 0, peer = 0] = times.map((samples) => percentile(samples));
  report(
    `${name}: median ${own.toFixed(1)} ms, PostgreSQL ${peer.toFixed(1)} ms`,
    own <= mostShare * peer,
  );
}

async function indexWhileAsking(
  collection: BenchCollection,
  abstracts: string[],
  files: number,
): Promise<void> {
  const waits: number[] = [];
  let isIndexing = true;
  const began = performance.now();
  const indexed = collection.add(filesOf(abstracts, files)).finally(() => (isIndexing = false));
  for (; isIndexing; await sleep(50)) waits.push(await timed(() => collection.call("/projects")));
  const { passages } = await indexed;
  const [seconds, longest] = [(performance.now() - began) / 1000, Math.max(...waits)];
  console.log(`${files} files, ${passages} passages: indexed in ${seconds.toFixed(0)} s`);
  const usual = `99 in 100 within ${percentile(waits, 0.99).toFixed(0)} ms`;
  report(
    `${waits.length} other requests meanwhile: ${usual}, the longest ${longest.toFixed(0)} ms`,
    longest <= 250,
  );
}

async function compareWithVectors(
  database: pg.Client,
  queries: string[],
  ours: Search,
): Promise<void> {
  const { rowCount } = await database.query(
    "SELECT FROM pg_available_extensions WHERE name = 'vector'",
  );
  if (!rowCount)
    return console.log("With vectors: not compared, as this PostgreSQL has no pgvector");
  await database.query(`CREATE EXTENSION vector;
    CREATE TABLE peer.vectors AS SELECT row_number() OVER () AS id, ARRAY(
      SELECT get_byte(vector, at) FROM generate_series(0, ${DIMENSIONS - 1}) at)::vector AS vector
    FROM passages WHERE vector IS NOT NULL;
    ANALYZE peer.vectors`);
  const scan: Search = (query) =>
    database.query("SELECT id FROM peer.vectors ORDER BY vector <=> $1 LIMIT 10", [
      JSON.stringify(vectorOf(query)),
    ]);
  await compare("With vectors", queries, ours, scan, 1);
}

export async function measureScale(folder: string, url: string, files: number): Promise<void> {
  const set = readSet(folder, "scifact");
  const queries = Object.values(set.queries).slice(0, QUERIES);
  const collection = await new BenchCollection(await startServer({ DATABASE_URL: url })).create(
    "Large",
  );
  const ours: Search = (query) => collection.search(query, 10);
  const database = new pg.Client(url);
  await database.connect();
  try {
    await indexWhileAsking(collection, Object.values(set.docs), files);
    await database.query(`CREATE SCHEMA peer;
      CREATE TABLE peer.words AS SELECT text, to_tsvector('english', text) AS words FROM passages;
      CREATE INDEX ON peer.words USING gin (words); ANALYZE`);
    await ours("first");
    await compare("By words", queries, ours, (query) => database.query(FULL_TEXT, [query]), 0.5);

    const embedder = await startService(({ body }) => {
      const { input } = JSON.parse(body) as { input: string[] };
      return { body: { data: input.map((text, index) => ({ index, embedding: vectorOf(text) })) } };
    });
    await collection.embedWith({ base_url: embedder.url, model: "synthetic" });
    await collection.server.kill();
    const revision = async (): Promise<unknown> =>
      (await database.query("SELECT revision FROM collections WHERE id = $1", [collection.id]))
        .rows[0].revision;
    const before = await revision();
    collection.server = await startServer({ DATABASE_URL: url });
    const memory = (): number => memoryOf([collection.server.pid]).mebibytes;
    const idle = memory();
    const first = await timed(() => ours("first"));
    const loaded = memory();
    await compareWithVectors(database, queries, ours);
    const added = Math.max(loaded, memory()) - idle;
    report(`Memory added: ${added.toFixed(0)} MiB`, added * 2 ** 20 <= 400e6);
    report(
      `After a restart, with nothing indexed again: first search in ${first.toFixed(0)} ms`,
      before === (await revision()),
    );
  } finally {
    await Promise.all([database.end(), collection.server.kill(), closeServices()]);
  }
}
