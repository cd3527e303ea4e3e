import { Readable } from "node:stream";
import { parseRequest } from "@/lib/core/parse";
import type { Bind } from "@/lib/features/executions/selection";
import { fileBytes } from "@/lib/files/stored/store";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { database, prisma } from "@/lib/platform/db/client";
import { spendingOfUser } from "@/lib/projects/spending/ledger";
import { answersOf } from "./find-runs";
import { anyOf, goingWith, listTables } from "./owned-rows";
import { findIdentities, type Person } from "./person";
import { testsOf } from "./saved-tests";
import { personQuerySchema } from "./views";

const ROWS_AT_ONCE = 20;

/** These say nothing of the person. */
const BOOKKEEPING = [
  ...["file_chunks", "memory_passes", "recorded_calls", "run_files", "seen_items"],
  ...["task_files", "unreported_failures"],
];

/** One JSON document, with a list for each table that can hold something of theirs. */
export async function exportPerson(
  actor: Actor,
  projectId: string,
  userId: string,
  query: unknown,
): Promise<Response> {
  await authorizeProject(actor, projectId, "admin");
  const { user_kind } = parseRequest(personQuerySchema, query);
  const identities = await findIdentities(projectId, userId, user_kind);
  const [person] = identities;
  const subject = { id: person.id, name: person.name };
  await recordChange(actor, { projectId, action: "person.exported", subject });
  const bytes = Readable.from(piecesOf(identities), { objectMode: false });
  return new Response(Readable.toWeb(bytes) as ReadableStream, {
    headers: {
      "content-type": "application/json",
      "content-disposition": 'attachment; filename="personal-data.json"',
      "cache-control": "no-store",
    },
  });
}

async function* piecesOf(identities: [Person, ...Person[]]): AsyncGenerator<string> {
  const [person] = identities;
  const { projectId, kind, id, name, email } = person;
  const where = { projectId, userId: id };
  const head = {
    user: { kind, id, name, email },
    membership: kind === "member" ? await prisma().member.findFirst({ where }) : null,
    exported_at: new Date(),
    spending: (await Promise.all(identities.map((it) => spendingOfUser(projectId, it)))).flat(),
    task_answers: await answersOf(person),
    tests: (await Promise.all(identities.map(testsOf))).flat(),
  };
  yield JSON.stringify(head).slice(0, -1);
  const tables = await listTables();
  for (const table of tables.filter(({ name }) => !BOOKKEEPING.includes(name))) {
    const theirs = anyOf(identities.flatMap((it) => goingWith(it, table, tables) ?? []));
    if (!theirs) continue;
    const columns = table.columns.map((column) => `"${column}"`).join(", ");
    const rows = rowsOf((bind) => `SELECT ${columns} FROM ${table.name} WHERE ${theirs(bind)}`);
    yield `,\n${JSON.stringify(table.name)}:[`;
    let separator = "\n";
    for await (const row of rows) {
      yield separator + (table.name === "files" ? await withContent(row) : row);
      separator = ",\n";
    }
    yield "]";
  }
  yield "}\n";
}

async function withContent(row: string): Promise<string> {
  const file = JSON.parse(row) as { id: string };
  return JSON.stringify({ ...file, base64: (await fileBytes(file.id)).toString("base64") });
}

/** Each as JSON text, read as the client takes them. */
async function* rowsOf(write: (bind: Bind) => string): AsyncGenerator<string> {
  const values: unknown[] = [];
  const text = write((value) => `$${values.push(value)}`);
  const client = await database().pool.connect();
  // A connection that is lost between two fetches fails the next.
  client.on("error", () => {});
  try {
    // With hold, so that a slow client keeps no transaction open.
    const declare = `DECLARE found CURSOR WITH HOLD FOR SELECT row_to_json(it)::text AS json FROM (${text}) it`;
    await client.query(declare, values);
    for (;;) {
      const { rows } = await client.query<{ json: string }>(`FETCH ${ROWS_AT_ONCE} FROM found`);
      yield* rows.map(({ json }) => json);
      if (rows.length < ROWS_AT_ONCE) return;
    }
  } finally {
    client.release(true);
  }
}
