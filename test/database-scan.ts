import { database } from "@/lib/platform/db/client";

const COLUMNS = `
  SELECT format('%I.%I', table_schema, table_name) AS "table", format('%I', column_name) AS "column", data_type
  FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
  WHERE table_type = 'BASE TABLE' AND table_schema NOT IN ('pg_catalog', 'information_schema')`;

/** The word as base64 spells it from each of its three offsets, less the characters that its neighbours change. */
function inBase64(word: string): string[] {
  return ["", " ", "  "].map((before) =>
    Buffer.from(before + word)
      .toString("base64")
      .slice(before.length * 2, -4),
  );
}

/** Every column, of every table in every schema, that holds the word as text, as bytes or as base64. */
export async function columnsHolding(word: string, pool = database().pool): Promise<string[]> {
  const { rows } = await pool.query<{ table: string; column: string; data_type: string }>(COLUMNS);
  const searches = rows.map(({ table, column, data_type }) => {
    const text = data_type === "bytea" ? `encode(${column}, 'escape')` : `${column}::text`;
    return `SELECT '${table}.${column}' AS place WHERE EXISTS (SELECT FROM ${table} WHERE ${text} ILIKE ANY($1))`;
  });
  const patterns = [word, ...inBase64(word)].map((spelling) => `%${spelling}%`);
  const found = await pool.query<{ place: string }>(searches.join(" UNION ALL "), [patterns]);
  return found.rows.map(({ place }) => place.replace("public.", "")).sort();
}
