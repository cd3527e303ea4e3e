import { StepError } from "@/lib/core/errors";
import { asText, type Json } from "@/lib/core/json";
import type { Scope } from "@/lib/core/node-context";
import { tokensOf, type Dialect, type Token } from "./tokens";

/** Stands for a reference. The schema keeps it out of what a builder writes. */
const SLOT = "\0";
const SLOTS =
  /(?<list>(?<not>\bnot\s+)?\bin\s*\(\s*\0\s*\))|(?<any>\b(?:any|all)\s*\(\s*)?\0(?<cast>\s*::[\w ]+\[\])?/gi;
const MOST_PARAMETERS = 65_535;

/** The query with a slot for each reference, and their values in order. */
export interface Query {
  text: string;
  values: Json[];
}

export interface Statement {
  sql: string;
  /** A list is there only for one of PostgreSQL's arrays. */
  parameters: Json[];
}

export function readQuery(template: string, scope: Scope): Query {
  const values: Json[] = [];
  const text = scope.text(template, (value) => {
    values.push(value);
    return SLOT;
  });
  return { text, values };
}

/** For the run's record. */
export function shownQuery({ text, values }: Query): { query: string; parameters: Json[] } {
  let count = 0;
  return { query: text.replaceAll(SLOT, () => `$${++count}`), parameters: values };
}

/** No value ever becomes part of `sql`, wherever its reference stands. */
export function bind({ text, values }: Query, dialect: Dialect): Statement {
  const parameters: Json[] = [];
  let taken = 0;
  const next = (): Json => values[taken++] ?? null;

  function parameter(value: Json, isArray = false): string {
    const isWhole = typeof value !== "object" || value === null || isArray;
    if (parameters.push(isWhole ? value : JSON.stringify(value)) > MOST_PARAMETERS)
      throw new StepError("limit_exceeded", `The query has more than ${MOST_PARAMETERS} values.`);
    return dialect === "postgres" ? `$${parameters.length}` : "?";
  }

  function membership(items: Json[], not: string): string {
    if (dialect === "postgres") return `${not ? "<> ALL" : "= ANY"}(${parameter(items, true)})`;
    const each = items.map((item) => parameter(item)).join(", ");
    return `${not}IN (${each || "SELECT NULL FROM DUAL WHERE 0"})`;
  }

  function inCode(_all: string, list?: string, not = "", any = "", cast = ""): string {
    const value = next();
    if (list) return membership(Array.isArray(value) ? value : [value], not);
    const isArray = dialect === "postgres" && Array.isArray(value) && any + cast !== "";
    return `${any}${parameter(value, isArray)}${cast}`;
  }

  function rewrite({ kind, text }: Token): string {
    if (!text.includes(SLOT)) return text;
    if (kind === "code") return text.replace(SLOTS, inCode);
    const fill = (part: string): string => part.replaceAll(SLOT, () => asText(next()));
    if (kind === "quoted") return ` ${parameter(fill(contentOf(text, dialect)))} `;
    fill(text);
    return " ";
  }

  return { sql: tokensOf(text, dialect).map(rewrite).join(""), parameters };
}

/** Text in single quotes that holds a reference, as in `'%{{ name }}%'`, is one value as a whole. */
function contentOf(quoted: string, dialect: Dialect): string {
  const isPlain = quoted.startsWith("'") && quoted.endsWith("'");
  if (isPlain && !(dialect === "mysql" && quoted.includes("\\")))
    return quoted.slice(1, -1).replaceAll("''", "'");
  throw new StepError(
    "invalid_query",
    "A reference is a value, so it cannot be part of a name, a block or a text with escapes. Write it bare, or in plain single quotes.",
  );
}
