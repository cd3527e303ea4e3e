import { _, Ajv, type CodeKeywordDefinition, type ValidateFunction } from "ajv";
import addFormats from "ajv-formats";
import { type Json, type JsonObject, canonicalJson } from "../json";
import { compilePattern, type Pattern } from "./pattern";

const regExp = Object.assign((source: string) => compilePattern(source), { code: "re2" });

/** A check of values against a builder's schema, whose cost grows no faster than the value. */
export function compileSchema(schema: JsonObject): ValidateFunction {
  // An instance of its own: one remembers every `$id`, which would then reach other projects.
  const ajv = new Ajv({
    strict: false,
    logger: false,
    meta: false,
    validateSchema: false,
    allErrors: true,
    ownProperties: true,
    multipleOfPrecision: 9,
    // Optimising the generated code takes longer than it saves, as does copying out each `$ref`.
    code: { regExp, optimize: false, process: appendingErrors },
    inlineRefs: false,
  });
  addFormats(ajv, { mode: "full", keywords: true });
  // Ajv's own versions of these two take quadratic time.
  ajv.addFormat("url", (text) => /^(https?|ftp):\/\/\S+$/i.test(text) && URL.canParse(text));
  ajv.removeKeyword("uniqueItems").addKeyword({
    keyword: "uniqueItems",
    type: "array",
    errors: false,
    error: { message: "must not hold an item twice" },
    validate: (wanted: boolean, items: Json[]) =>
      !wanted || new Set(items.map(canonicalJson)).size === items.length,
  });
  return ajv.removeKeyword("pattern").addKeyword(patternKeyword()).compile(schema);
}

/** Ajv copies all errors so far for each item that fails a `$ref`, which takes quadratic time. */
function appendingErrors(code: string): string {
  const copy = /vErrors\.concat\(([\w.]+\.errors)\);/g;
  return code.replace(copy, "($1.forEach((error) => vErrors.push(error)), vErrors);");
}

/** Ajv's own declares a variable for each pattern, in quadratic time. This keeps them in one list. */
function patternKeyword(): CodeKeywordDefinition {
  const patterns: Pattern[] = [];
  return {
    keyword: "pattern",
    type: "string",
    schemaType: "string",
    before: "format",
    error: {
      message: ({ schema }) => `must match pattern "${schema}"`,
      params: ({ schemaCode }) => _`{pattern: ${schemaCode}}`,
    },
    code(context) {
      const list = context.gen.scopeValue("obj", { ref: patterns });
      const index = patterns.push(compilePattern(context.schema as string)) - 1;
      context.pass(_`${list}[${index}].test(${context.data})`);
    },
  };
}
