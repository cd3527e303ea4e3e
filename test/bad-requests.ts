// Breaks a good request in every way that the OpenAPI document suggests, one way at a time.
import { createHash } from "node:crypto";
import fc from "fast-check";
import type { ApiDescription, DescribedOperation, Schema } from "./api-description";
import type { Example } from "./api-examples";

export interface Mutation {
  name: string;
  mutate: (example: Example) => Example;
}

const nested = (depth: number): string => "[".repeat(depth) + "]".repeat(depth);

// JSON as text, since much of it cannot be made by `JSON.stringify`. None of these is the name of a host.
const TEXTS = [
  '""',
  '"a\\u0000b"',
  '"a \\ud800"',
  `"${"long ".repeat(4000)}"`,
  `"{{ ' % \\\\"`,
  '"a \\r\\n 😀"',
];
const NUMBERS = ["-1", "0", "0.5", "2147483648", "9007199254740993", "1e308", "1e999"];
const OTHERS = [
  "null",
  "true",
  "[]",
  "[null]",
  "{}",
  '{"__proto__":{"a":1},"constructor":1}',
  '{"a\\u0000":"\\u0000","\\ud800":"\\udc00"}',
  nested(60),
  nested(20_000),
];

const IN_ADDRESS = [
  "%00",
  "a%00b",
  "%",
  "%E0%A4%A",
  "%ED%A0%80",
  "%F0%9F%98%80",
  "%27%25_%5C",
  "a%2Fb",
  "__proto__",
  "-1",
  "0",
  "1.5",
  "NaN",
  "2147483648",
  "99999999999999999999999",
  "0000-01-01T00:00:00Z",
  "00000000-0000-0000-0000-000000000000",
  "x".repeat(5000),
];

const CURSORS = [
  null,
  [],
  [null, {}],
  ["\0", "\0"],
  [1e308],
  ["0000-01-01T00:00:00.000Z", "00000000-0000-0000-0000-000000000000"],
  ["2030-01-01T00:00:00.000Z", "\0"],
].map((place) => Buffer.from(JSON.stringify(place)).toString("base64url"));

const BROKEN_BODIES = [
  "",
  "{",
  '{"a":1,}',
  "\0",
  "a: &a [*a]",
  "a:\n\t- b",
  new Uint8Array([0xff, 0xfe, 0xd8]),
];
const MULTIPART = "multipart/form-data; boundary=b";
const TYPES = [
  "",
  "text/plain",
  "application/yaml",
  "application/x-www-form-urlencoded",
  "multipart/form-data",
  MULTIPART,
  "application/json; charset=%",
  ";",
];

const part = (disposition: string, content = "a"): string =>
  `--b\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n${content}\r\n`;
const FILE = part('name="file"; filename="a.txt"');
const BROKEN_FORMS = [
  "--b--",
  FILE,
  "--b\r\nno header\r\n\r\na\r\n--b--",
  `${FILE}${FILE}--b--`,
  `${part('name="file"')}--b--`,
  `${part('filename="a.txt"')}--b--`,
  `${part('name="file"; filename=""', "")}--b--`,
  `${part(`name="file"; filename*=UTF-8''a%00%ED%A0%80`)}--b--`,
  `${part(`name="file"; filename="${"x".repeat(5000)}"`)}--b--`,
  `${part('name="user_id"', "a\0b")}${FILE}--b--`,
  `${part('name="__proto__"')}${FILE}--b--`,
];

const SLOT = "the bad value";

/** `json` left out takes the key away. */
function replacing(path: string[], json?: string): Mutation {
  const put = (value: Schema, [key, ...rest]: string[]): unknown => {
    if (key === undefined) return json && SLOT;
    const copy = key === "0" ? [...(Array.isArray(value) ? value : [])] : { ...value };
    return Object.assign(copy, { [key]: put(value?.[key], rest) });
  };
  return {
    name: `body.${path.join(".")} = ${json?.slice(0, 50)}`,
    mutate: (example) => ({
      ...example,
      body: JSON.stringify(put(example.body, path))?.replace(`"${SLOT}"`, () => json!),
    }),
  };
}

function setting(place: "ids" | "query" | "headers", key: string, value: string): Mutation {
  return {
    name: `${place}.${key} = ${value.slice(0, 50)}`,
    mutate: (example) => ({ ...example, [place]: { ...example[place], [key]: value } }),
  };
}

function sending(body: string | Uint8Array, type: string): Mutation {
  return {
    name: `${type}: ${JSON.stringify(String(body).slice(0, 90))}`,
    mutate: (example) => ({
      ...example,
      body,
      headers: { ...example.headers, "content-type": type },
    }),
  };
}

/** For the value at `path`, and then for each below it that the schema names or the example has. */
function bodyMutations(
  description: ApiDescription,
  given: Schema,
  value: Schema,
  path: string[],
): Mutation[][] {
  const schema = description.resolve(given);
  const forms = (schema.anyOf ?? schema.oneOf ?? [schema]).map((it: Schema) =>
    description.resolve(it),
  );
  const held =
    typeof value === "object" && value
      ? Object.keys(Array.isArray(value) ? value.slice(0, 1) : value)
      : [];
  const below: Record<string, Schema> = Object.fromEntries(held.map((key) => [key, {}]));
  for (const { properties, items, additionalProperties: rest } of forms) {
    Object.assign(
      below,
      properties,
      items && { 0: items },
      (properties || rest) && { extra: typeof rest === "object" ? rest : {} },
    );
  }
  const own = [undefined, ...TEXTS, ...NUMBERS, ...OTHERS].map((json) => replacing(path, json));
  const keys = path.length < 4 ? Object.keys(below) : [];
  return [
    own,
    ...keys.flatMap((key) => bodyMutations(description, below[key], value?.[key], [...path, key])),
  ];
}

function parameterMutations({ name, in: place }: Schema): Mutation[] {
  if (place === "path") return [];
  if (place === "header")
    return IN_ADDRESS.map((value) => setting("headers", name.toLowerCase(), value));
  const values =
    name === "cursor" ? [...CURSORS, "%00", "-1", "9".repeat(30)] : ["", ...IN_ADDRESS];
  return values.map((value) => setting("query", name, value));
}

/** One group for each place in a request that can be broken. */
function groupsOf(
  description: ApiDescription,
  operation: DescribedOperation,
  example: Example,
): Mutation[][] {
  const content = operation.requestBody?.content ?? {};
  const kinds = [...operation.path.matchAll(/([^/]+)\/\{/g)].map(([, kind]) => kind!);
  const json = content["application/json"];
  return [
    ...kinds.map((kind) => IN_ADDRESS.map((value) => setting("ids", kind, value))),
    ...operation.parameters.map((it) => parameterMutations(description.resolve(it))),
    ["%", "%00", "__proto__", "extra"].map((key) => setting("query", key, "1")),
    ...(json ? bodyMutations(description, json.schema, example.body, []) : []),
    ...Object.keys(content).map((type) =>
      type.startsWith("multipart")
        ? BROKEN_FORMS.map((body) => sending(body, MULTIPART))
        : BROKEN_BODIES.map((body) => sending(body, type)),
    ),
    operation.requestBody ? TYPES.map((type) => setting("headers", "content-type", type)) : [],
  ];
}

/** At most `each` for every place, the same on every run. */
export function mutationsOf(
  description: ApiDescription,
  operation: DescribedOperation,
  example: Example,
  each: number,
): Mutation[] {
  const seed = createHash("sha256").update(operation.operationId).digest().readUInt16BE();
  return groupsOf(description, operation, example).flatMap((group, index) => {
    const length = Math.min(each, group.length);
    const picks = fc.shuffledSubarray(group, { minLength: length, maxLength: length });
    return fc.sample(picks, { seed: seed * 1000 + index, numRuns: 1, unbiased: true })[0]!;
  });
}
