// A document goes to every builder and into exports, so what looks like a secret stays out of a saved test.
import { mapTexts, type Json, type JsonObject } from "@/lib/core/json";
import type { RunFacts } from "@/lib/core/node-context";
import { isSealed } from "@/lib/core/rehearsal";
import { Redactor } from "@/lib/platform/egress/redactor";
import { loadVariables } from "@/lib/projects/variables";

export const MASK = "[redacted]";
/** Each is sought in every text. Those beyond are masked only where they are recognised. */
const MOST_SOUGHT = 100;

const NAMES =
  "token|secret|passw(?:or)?d|passphrase|pwd|(?:api|access|secret|private)[-_ ]?key|authorization|cookie|credential|session(?:[-_]?id)?|signature|jwt";
const SECRET_FIELD = new RegExp(`(?:${NAMES})s?$`, "i");
/** The first group of each is the secret. */
const SECRET_TEXTS = [
  new RegExp(String.raw`(?:${NAMES}|\bsig)(?:=|["']\s?:\s?["'])([^\s"'&;,]{4,})`, "gi"),
  new RegExp(String.raw`(?:${NAMES})(?::| is) ((?=\S{0,40}\d)[^\s"',;]{7,}[^\s"',;.])`, "gi"),
  /\bBearer ([\w.~+/=-]{12,})/g,
  /:\/\/[^\s/:@]{0,100}:([^\s/@]{4,200})@/g,
  /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]+\.[\w-]*)/g,
  /\b((?:[spr]k[-_]|gh[opsu]_|github_pat_|glpat-|xox[abpr]-|AKIA|AIza)(?=[\w-]{0,40}\d)[\w-]{16,})/g,
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]+)/g,
];

/** The value with its secrets masked, also where one is repeated under another name. `isHarmless` spares what only looks like one. */
export function maskSecrets<Value>(
  value: Value,
  isHarmless: (found: string, key: string) => boolean = () => false,
): Value {
  const found = new Set<string>();
  const masked = mapTexts(value as Json, (text, key) => {
    const mask = (whole: string, secret: string): string => {
      if (isHarmless(secret, key)) return whole;
      found.add(secret);
      return whole.replace(secret, MASK);
    };
    const rest = SECRET_TEXTS.reduce((left, pattern) => left.replace(pattern, mask), text);
    const isSecret = text !== "" && SECRET_FIELD.test(key) && !isHarmless(text, key);
    return isSecret ? mask(text, text) : rest;
  });
  found.delete(MASK);
  const redactor = new Redactor([...found].slice(0, MOST_SOUGHT));
  return mapTexts(masked, (text) => redactor.text(text)) as Value;
}

/** What a run reads as `vars`. */
export async function variablesOfRun(
  { projectId, rehearsal }: Pick<RunFacts, "projectId" | "rehearsal">,
  names: string[] | "all",
): Promise<JsonObject> {
  const variables = await loadVariables(projectId, names);
  return isSealed(rehearsal) ? maskSecrets(variables) : variables;
}

export function holdsMask(value: unknown): boolean {
  return JSON.stringify(value).includes(MASK);
}
