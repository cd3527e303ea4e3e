import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { diffSchemas } from "@/scripts/schema-diff";
import { createTestDatabase } from "@/test/database";
import { query } from "@/test/query";
import { readMigrations } from "./migrate";

const schema = readFileSync("prisma/schema.prisma", "utf8");

const CATALOG = `
  SELECT concat_ws(' ', attrelid::regclass, attname, format_type(atttypid, atttypmod),
                   CASE WHEN attnotnull THEN 'NOT NULL' END, pg_get_expr(adbin, adrelid)) AS line
    FROM pg_attribute
    JOIN pg_class ON pg_class.oid = attrelid
    LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
   WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND attnum > 0 AND NOT attisdropped
  UNION ALL
  SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
  UNION ALL
  SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE connamespace = 'public'::regnamespace AND contype <> 'n'
  UNION ALL
  SELECT concat_ws(' ', enumtypid::regtype, enumlabel) FROM pg_enum`;

async function catalogAfter(scripts: (url: string) => Promise<string[]>): Promise<unknown[]> {
  const { url, drop } = await createTestDatabase();
  for (const sql of await scripts(url)) await query(url, sql);
  const rows = await query(url, CATALOG);
  await drop();
  return rows.map((row) => row.line);
}

/** What a database made from the schema has that one made by the migrations lacks, and the reverse. */
async function drift(prismaSchema: string) {
  const migrated = await catalogAfter(async () => (await readMigrations()).map(({ sql }) => sql));
  const wanted = await catalogAfter(async (url) => [(await diffSchemas(null, prismaSchema, url))!]);
  return {
    missing: wanted.filter((line) => !migrated.includes(line)),
    extra: migrated.filter((line) => !wanted.includes(line)),
  };
}

test("the migrations build what the schema describes (if not: npm run migration)", async () => {
  expect(await drift(schema)).toEqual({ missing: [], extra: [] });
});

test("the next migration would start from today's schema", async () => {
  const { url, drop } = await createTestDatabase();
  const snapshot = readFileSync("prisma/migrations/schema.snapshot", "utf8");
  expect(await diffSchemas(snapshot, schema, url)).toBeNull();
  await drop();
});

test("a column, an index, a constraint or an enum value with no migration is found", async () => {
  const changed = schema
    .replace("model InstanceFact {", "model InstanceFact {\n  note String? @unique")
    .replace("enum Role {", "enum Role {\n  guest")
    .replace("onDelete: Cascade", "onDelete: Restrict");
  const { missing, extra } = await drift(changed);
  expect(missing).toEqual(
    expect.arrayContaining([
      "instance_facts note text",
      expect.stringContaining("UNIQUE INDEX instance_facts_note_key"),
      expect.stringContaining("ON DELETE RESTRICT"),
      "role guest",
    ]),
  );
  expect(extra).toEqual([expect.stringContaining("ON DELETE CASCADE")]);
});
