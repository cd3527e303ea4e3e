import { asText, listOf, objectOf, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { METHODS } from "@/lib/nodes/http/definition";
import { Unsupported, type Operation } from "./operation";
import { inWords, plainProse } from "./prose";
import { resolved } from "./references";
import { JSON_TYPE, planBody } from "./request-body";
import { RequestPlan } from "./request-plan";
import { startSchema } from "./start-schema";
import { fromSwagger } from "./swagger";

const LONGEST_NAME = 80;
const LONGEST_DESCRIPTION = 1000;
const PLACEHOLDER = /\{([^{}]+)\}/g;
/** OpenAPI says to ignore the first three as parameters, and the rest belong to the transport. */
const NOT_A_PARAMETER =
  /^(accept|content-type|authorization|host|content-length|connection|transfer-encoding)$/i;

/** An empty segment would make a path that of something else. */
const NEVER_EMPTY: Record<string, JsonObject> = {
  object: { minProperties: 1 },
  array: { minItems: 1 },
};

/** An operation, as the document has it. */
export interface Entry extends Pick<Operation, "key" | "id"> {
  method: string;
  path: string;
  pathItem: JsonObject;
  written: JsonObject;
}

/** `keyHeaders` are those that carry an API key, in lower case. A credential fills them, and never a caller. */
export function toOperation(entry: Entry, root: JsonObject, keyHeaders: string[]): Operation {
  const { key, id, method, path, pathItem, written } = entry;
  if (!METHODS.some((it) => it === method))
    throw new Unsupported(`The HTTP node cannot send a ${method} request.`);
  const declared = [...listOf(pathItem.parameters), ...listOf(written.parameters)].map((it) =>
    resolved(it, root),
  );
  // The operation's own replace those of its path.
  const parameters = [
    ...new Map(declared.map((it) => [`${textOf(it.in)} ${textOf(it.name)}`, it])).values(),
  ];
  const operation = root.swagger
    ? fromSwagger(written, parameters, root)
    : { ...written, parameters };
  const given = listOf(operation.parameters)
    .map(objectOf)
    .filter(
      ({ in: place, name }) =>
        place !== "header" ||
        !(NOT_A_PARAMETER.test(textOf(name)) || keyHeaders.includes(textOf(name).toLowerCase())),
    );
  const plan = new RequestPlan();
  const address = planParameters(path, given, plan, root);
  const body = resolved((operation as JsonObject).requestBody, root);
  const isBodiless = method === "GET" || method === "HEAD";
  if (isBodiless && body.required)
    throw new Unsupported(`It needs a body, which a ${method} request cannot have.`);
  const bodyKeys = isBodiless ? {} : planBody(body, plan, root);
  const accept = jsonReplyType((operation as JsonObject).responses, root);
  if (accept) plan.headers.set("Accept", accept);
  return {
    key,
    id,
    ...wordsFor(entry),
    writes: !isBodiless && method !== "OPTIONS",
    inputSchema: plan.inputSchema(),
    config: {
      method,
      ...address,
      ...(plan.headers.size > 0 && { headers: Object.fromEntries(plan.headers) }),
      ...(plan.styled.length > 0 && { parameters: plan.styled }),
      ...bodyKeys,
    },
  };
}

/** Gives the node's `url` and `query`. */
function planParameters(
  written: string,
  parameters: JsonObject[],
  plan: RequestPlan,
  root: JsonObject,
): JsonObject {
  const add = (parameter: JsonObject): string | null => {
    const [name, place] = [asText(parameter.name ?? ""), textOf(parameter.in)];
    const [type, media] = Object.entries(objectOf(parameter.content))[0] ?? [];
    const described: JsonObject = parameter.description
      ? { description: parameter.description }
      : {};
    const schema = startSchema(
      { allOf: [parameter.schema ?? objectOf(media).schema ?? { type: "string" }], ...described },
      root,
    );
    const field = place === "path" ? { ...NEVER_EMPTY[textOf(schema.type)], ...schema } : schema;
    const value = plan.field(name, place, field, place === "path" || parameter.required === true);
    const style = type && JSON_TYPE.test(type) ? { style: "json" } : parameter;
    return plan.addStyled(name, place, style, schema, value) ? null : value;
  };
  // Documents add a fragment to tell operations on one path apart.
  const path = written.replace(/#.*/s, "");
  const names = new Set([...path.matchAll(PLACEHOLDER)].map(([, name = ""]) => name));
  const filled = new Map(
    [...names].map((name) => [
      name,
      add(parameters.find((it) => it.in === "path" && it.name === name) ?? { name, in: "path" }),
    ]),
  );
  // A stray brace is encoded, so that a document cannot write a reference of its own.
  const url = path.replace(/\{([^{}]+)\}|[{}\\]/g, (whole, name?: string) =>
    name === undefined ? encodeURIComponent(whole) : (filled.get(name) ?? whole),
  );
  const query = new Map<string, Json>();
  for (const parameter of parameters.filter((it) =>
    /^(query|header|cookie)$/.test(textOf(it.in)),
  )) {
    const value = add(parameter);
    if (value !== null)
      (parameter.in === "query" ? query : plan.headers).set(asText(parameter.name ?? ""), value);
  }
  return { url, ...(query.size > 0 && { query: Object.fromEntries(query) }) };
}

/** Some services answer in XML unless they are asked for JSON. */
function jsonReplyType(responses: Json | undefined, root: JsonObject): string | undefined {
  const successes = Object.entries(objectOf(responses)).filter(([status]) =>
    status.startsWith("2"),
  );
  const types = successes.flatMap(([, response]) => {
    const isOutside = /^[^#]/.test(textOf(objectOf(response).$ref));
    return isOutside ? [] : Object.keys(objectOf(resolved(response, root).content));
  });
  return types.find((type) => JSON_TYPE.test(type) && !/[{*]/.test(type));
}

function wordsFor({ key, id, written }: Entry): Pick<Operation, "name" | "description" | "tags"> {
  const summary = plainProse(written.summary, LONGEST_DESCRIPTION).replace(/\.$/, "");
  const details = plainProse(written.description, LONGEST_DESCRIPTION);
  const name =
    (summary.length <= LONGEST_NAME && summary) ||
    inWords(id ?? "") ||
    plainProse(key, LONGEST_NAME);
  const lead = details.startsWith(summary || name) ? "" : `${summary || name}.`;
  const isDeprecated = written.deprecated === true;
  return {
    name,
    description: plainProse(
      `${isDeprecated ? "Deprecated." : ""} ${lead} ${details}`,
      LONGEST_DESCRIPTION,
    ),
    tags: [...listOf(written.tags).slice(0, 10), ...(isDeprecated ? ["deprecated"] : [])]
      .map((tag) => plainProse(tag, 100))
      .filter(Boolean),
  };
}
