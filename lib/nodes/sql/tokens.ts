// Just enough of SQL's syntax to tell a statement's code from its comments and quoted parts.

export type Dialect = "postgres" | "mysql";

export interface Token {
  kind: "code" | "comment" | "quoted";
  text: string;
}

const OPENINGS: Record<Dialect, RegExp> = {
  postgres: /--|\/\*|["']|(?<![\w$])(?:[eE]'|\$(?:[a-zA-Z_]\w*)?\$)/g,
  // What is inside /*! … */ and /*M! … */ is run, so it counts as code.
  mysql: /--(?=\s|$)|#|\/\*(?!M?!)|["'`]/g,
};

const READS = /^[\s(]*(select|with|values|table|show|explain|describe|desc)\b/i;
const WRITES_FILE = /\b(outfile|dumpfile)\b|\d(outfile|dumpfile)\b/i;
const CHANGES = /\b(insert|update|delete|merge|into)\b/i;

/** A part that is never closed runs to the end, and the database says what is wrong with it. */
export function tokensOf(sql: string, dialect: Dialect): Token[] {
  const openings = new RegExp(OPENINGS[dialect]);
  const tokens: Token[] = [];
  let at = 0;
  for (let found = openings.exec(sql); found; found = openings.exec(sql)) {
    const [opening] = found;
    tokens.push({ kind: "code", text: sql.slice(at, found.index) });
    at = openings.lastIndex = endOf(sql, opening, openings.lastIndex, dialect);
    const kind = /^[-#/]/.test(opening) ? "comment" : "quoted";
    tokens.push({ kind, text: sql.slice(found.index, at) });
  }
  return [...tokens, { kind: "code", text: sql.slice(at) }];
}

function endOf(sql: string, opening: string, from: number, dialect: Dialect): number {
  if (opening.startsWith("$")) {
    const closing = sql.indexOf(opening, from);
    return closing < 0 ? sql.length : closing + opening.length;
  }
  const [marks, closing] = marksIn(opening, dialect);
  marks.lastIndex = from;
  let depth = 1;
  for (let found = marks.exec(sql); found; found = marks.exec(sql)) {
    if (found[0] === "/*") depth += 1;
    else if (closing.includes(found[0]) && --depth === 0) return marks.lastIndex;
  }
  return sql.length;
}

/** What has a meaning inside a part that opens so, and which of those close it. */
function marksIn(opening: string, dialect: Dialect): [RegExp, string[]] {
  if (opening === "/*") return [dialect === "postgres" ? /\/\*|\*\//g : /\*\//g, ["*/"]];
  if (opening === "--" || opening === "#")
    return [dialect === "postgres" ? /[\r\n]/g : /\n/g, ["\r", "\n"]];
  const quote = opening.slice(-1);
  const hasEscapes = dialect === "mysql" ? quote !== "`" : opening.length === 2;
  return [new RegExp(`${hasEscapes ? "\\\\[^]|" : ""}${quote}{1,2}`, "g"), [quote]];
}

function codeOf(sql: string, dialect: Dialect): string {
  const standIns = { comment: " ", quoted: "''" };
  return tokensOf(sql, dialect)
    .map(({ kind, text }) => (kind === "code" ? text : standIns[kind]))
    .join("");
}

/**
 * Whether a read-only transaction can hold the statement. Others could end the transaction, as a
 * block can, or act beside it, as one that writes a file on the server does.
 */
export function isQuery(sql: string, dialect: Dialect): boolean {
  // Quotes are not believed here, since the server's sql_mode decides where they end.
  return READS.test(codeOf(sql, dialect)) && !(dialect === "mysql" && WRITES_FILE.test(sql));
}

/** A guess, as a function may write. A test or a replay has the database hold it to this. */
export function looksLikeRead(template: string): boolean {
  const code = codeOf(template.replace(/\{\{[^{}]*\}\}/g, "0"), "postgres");
  return READS.test(code) && !CHANGES.test(code);
}
