// Which rows are a person's is read from the database's own catalog, so that no table is forgotten.
// A table says so by `project_id` with `user_kind` and `user_id`, or by `project_id` with `subject`.
import { allOf, equals, select, type Condition } from "@/lib/features/executions/selection";
import type { Person } from "./person";

export interface Table {
  /** As it is written in SQL. */
  name: string;
  /** All but those of bytes. */
  columns: string[];
  /** The rows of other tables with which its own are deleted. */
  parents: { column: string; table: string; key: string }[];
}

const TABLES = `
  SELECT t.oid::regclass::text AS name,
         ARRAY(SELECT attname::text FROM pg_attribute
               WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped AND atttypid <> 'bytea'::regtype
               ORDER BY attnum) AS columns,
         ARRAY(SELECT json_build_object('column', own.attname, 'table', confrelid::regclass::text, 'key', parent.attname)
               FROM pg_constraint
               JOIN pg_attribute own ON own.attrelid = conrelid AND own.attnum = conkey[1]
               JOIN pg_attribute parent ON parent.attrelid = confrelid AND parent.attnum = confkey[1]
               WHERE conrelid = t.oid AND confrelid <> t.oid AND confdeltype = 'c' AND cardinality(conkey) = 1) AS parents
  FROM pg_class t WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace ORDER BY name`;

export function listTables(): Promise<Table[]> {
  return select(() => TABLES);
}

export function anyOf(conditions: Condition[]): Condition | null {
  if (conditions.length === 0) return null;
  return (bind) => `(${conditions.map((condition) => `(${condition(bind)})`).join(" OR ")})`;
}

/** The rows that name the person. Null for a table that names nobody. */
export function ownedBy(person: Person, columns: string[]): Condition | null {
  const { projectId: project_id, kind: user_kind, id: user_id, subject } = person;
  const claims = [
    { project_id, user_kind, user_id },
    { project_id, subject },
  ].filter((claim) => Object.keys(claim).every((column) => columns.includes(column)));
  const conditions = claims.map((claim) => Object.entries(claim).map((pair) => equals(...pair)));
  return anyOf(conditions.map((claim) => (bind) => allOf(claim, bind)));
}

/** Those rows, and the ones that would be deleted with them. */
export function goingWith(person: Person, table: Table, tables: Table[]): Condition | null {
  const inherited = table.parents.flatMap(({ column, table: name, key }): Condition[] => {
    const parent = tables.find((other) => other.name === name);
    const above = parent && goingWith(person, parent, tables);
    if (!above) return [];
    return [
      (bind) => `"${column}" = ANY(ARRAY(SELECT "${key}" FROM ${name} WHERE ${above(bind)}))`,
    ];
  });
  return anyOf([ownedBy(person, table.columns) ?? [], inherited].flat());
}
