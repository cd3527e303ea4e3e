// Reads a request as its server would, and checks it against the document. It shares no code with the importer.
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import {
  isJsonObject,
  listOf,
  objectOf,
  textOf,
  type Json,
  type JsonObject,
} from "@/lib/core/json";
import type { ServiceRequest } from "@/test/web-service";

type Pairs = [string, string][];

const SEPARATORS: Record<string, string> = {
  spaceDelimited: " ",
  ssv: " ",
  pipeDelimited: "|",
  pipes: "|",
  tsv: "\t",
};

export class RequestJudge {
  readonly count: number;
  /** JSON is checked as it is. Everything else arrives as text. */
  private readonly exact: Ajv;
  private readonly coercing: Ajv;

  constructor(private readonly root: JsonObject) {
    const methods = Object.values(objectOf(root.paths)).flatMap((item) =>
      Object.keys(objectOf(item)),
    );
    this.count = methods.filter((it) =>
      /^(get|put|post|delete|options|head|patch|trace)$/.test(it),
    ).length;
    const shared = this.asJsonSchema({
      components: { schemas: objectOf(root.components).schemas ?? {} },
      definitions: root.definitions ?? {},
    });
    const make = (coerceTypes: boolean): Ajv =>
      addFormats(
        new Ajv({
          strict: false,
          logger: false,
          validateSchema: false,
          inlineRefs: false,
          code: { optimize: false },
          coerceTypes,
        }),
      ).addSchema(shared, "api");
    [this.exact, this.coercing] = [make(false), make(true)];
  }

  /** With `isFull`, every parameter and form field must have arrived. */
  async faultOf(key: string, request: ServiceRequest, isFull: boolean): Promise<string | null> {
    const [method = "", template = ""] = key.split(/ (.*)/);
    const item = objectOf(objectOf(this.root.paths)[template]);
    const operation = objectOf(item[method.toLowerCase()]);
    const url = new URL(request.url, "http://localhost");
    const bare = template.replace(/#.*/, "");
    const names = [...bare.matchAll(/\{(.+?)\}/g)].map(([, name]) => name);
    const segments = new RegExp(`^${bare.replace(/\{.+?\}/g, "([^/]+)")}$`).exec(url.pathname);
    if (request.method !== method || !segments)
      return `${request.method} ${url.pathname} is another operation`;
    const type = request.headers["content-type"] ?? "";
    const form = /form/.test(type) ? await formOf(request, type) : [];
    const places: Record<string, Pairs> = {
      path: names.map((name = "", at) => [name, decodeURIComponent(segments[at + 1] ?? "")]),
      query: [...url.searchParams],
      cookie: [...new URLSearchParams(request.headers.cookie?.replaceAll("; ", "&"))],
      formData: form,
    };
    const parameters = [...listOf(item.parameters), ...listOf(operation.parameters)].map((it) =>
      this.resolve(it),
    );
    for (const parameter of parameters.filter((it) => it.in !== "body" && !this.isKey(it))) {
      const header = request.headers[textOf(parameter.name).toLowerCase()];
      const pairs =
        places[textOf(parameter.in)] ?? (header ? [[textOf(parameter.name), String(header)]] : []);
      const fault = this.parameterFault(parameter, pairs, isFull);
      if (fault) return fault;
    }
    const old = parameters.find((it) => it.in === "body");
    const body: JsonObject = old
      ? { ...old, content: { "application/json": old } }
      : this.resolve(operation.requestBody);
    if (!body.content || (!type && !body.required && !isFull)) return null;
    const media = objectOf(body.content)[type.split(";")[0] ?? ""];
    if (!isJsonObject(media)) return `the body may not be "${type}"`;
    if (/json/.test(type))
      return this.schemaFault(this.exact, media.schema, JSON.parse(request.body) as Json, "body");
    if (!/form/.test(type)) return request.bytes.length > 0 ? null : "the body is empty";
    const { properties, required } = this.resolve(media.schema);
    const faults = Object.entries(objectOf(properties)).map(([name, schema]) => {
      const encoding = objectOf(objectOf(media.encoding)[name]);
      const isJson =
        this.resolve(schema).type === "object" && !encoding.style && encoding.explode === undefined;
      return this.parameterFault(
        { name, schema, isJson, ...encoding, required: listOf(required).includes(name) },
        form,
        isFull,
      );
    });
    return faults.find(Boolean) ?? null;
  }

  private isKey({ name, in: place }: JsonObject): boolean {
    const schemes = objectOf(
      objectOf(this.root.components).securitySchemes ?? this.root.securityDefinitions,
    );
    return Object.values(schemes)
      .map(objectOf)
      .some((it) => it.name === name && it.in === place);
  }

  private parameterFault(parameter: JsonObject, pairs: Pairs, isFull: boolean): string | null {
    const { name, required, type = null, items = {}, format = "" } = parameter;
    const schema =
      parameter.schema ??
      (type === "file"
        ? {}
        : { type, items, format, ...(parameter.enum && { enum: parameter.enum }) });
    const value = decode({ ...parameter, isOld: !parameter.schema }, this.resolve(schema), pairs);
    if (value === undefined) return required || isFull ? `${textOf(name)} is missing` : null;
    return this.schemaFault(this.coercing, schema, value, textOf(name));
  }

  private schemaFault(
    ajv: Ajv,
    schema: Json | undefined,
    value: Json,
    dataVar: string,
  ): string | null {
    const validate = ajv.compile(this.asJsonSchema(objectOf(schema)));
    return validate(value) ? null : ajv.errorsText(validate.errors, { dataVar });
  }

  private resolve(value: Json | undefined): JsonObject {
    const { $ref, ...own } = objectOf(value);
    if (typeof $ref !== "string") return own;
    return this.resolve(
      $ref
        .split("/")
        .slice(1)
        .reduce<Json | undefined>((it, key) => objectOf(it)[key], this.root),
    );
  }

  /** As OpenAPI says, a request need not have a required field that is read-only. */
  private asJsonSchema(schema: JsonObject): JsonObject {
    return JSON.parse(JSON.stringify(schema), (_key, part: Json) => {
      if (!isJsonObject(part)) return part;
      if (Array.isArray(part.required))
        part.required = part.required.filter(
          (name) => !objectOf(objectOf(part.properties)[textOf(name)]).readOnly,
        );
      if (typeof part.$ref === "string") part.$ref = `api${part.$ref}`;
      if (!part.type && typeof part.nullable === "boolean") delete part.nullable;
      return part;
    }) as JsonObject;
  }
}

async function formOf({ bytes }: ServiceRequest, type: string): Promise<Pairs> {
  const form = await new Response(new Uint8Array(bytes), {
    headers: { "content-type": type },
  }).formData();
  return [...form].map(([name, value]) => [name, typeof value === "string" ? value : value.name]);
}

/** The value that a parameter's texts stand for, or undefined if it was not sent. */
function decode(parameter: JsonObject, schema: JsonObject, given: Pairs): Json | undefined {
  const name = textOf(parameter.name);
  const isInOneText = parameter.in === "path" || parameter.in === "header";
  const style =
    textOf(parameter.style ?? parameter.collectionFormat) ||
    (isInOneText || parameter.isOld ? "simple" : "form");
  const explodes = parameter.explode ?? (style === "form" || style === "multi");
  const own = given.find(([key]) => key === name)?.[1];
  if (parameter.isJson) return own && (JSON.parse(own) as Json);
  const pairs =
    isInOneText && own !== undefined
      ? unpack(name, own, style, explodes === true && schema.type)
      : given;
  const texts = pairs.filter(([key]) => key === name).map(([, text]) => text);
  if (schema.type === "object" && (explodes || style === "deepObject")) {
    const keyOf = (field: string): string => (style === "deepObject" ? `${name}[${field}]` : field);
    const found = Object.keys(objectOf(schema.properties)).flatMap((field) =>
      pairs.filter(([key]) => key === keyOf(field)).map(([, text]) => [field, text]),
    );
    return found.length > 0 ? (Object.fromEntries(found) as Json) : undefined;
  }
  if (texts.length === 0 || (schema.type !== "array" && schema.type !== "object")) return texts[0];
  const items = explodes ? texts : (texts[0] ?? "").split(SEPARATORS[style] ?? ",");
  if (schema.type === "array") return items;
  return Object.fromEntries(
    items.flatMap((key, at) => (at % 2 ? [] : [[key, items[at + 1] ?? null]])),
  ) as Json;
}

/** The text of a path's segment or of a header, as the pairs that a query would have. */
function unpack(name: string, text: string, style: string, exploded: Json | undefined): Pairs {
  const mark = { matrix: ";", label: "." }[style] ?? "";
  if (!text.startsWith(mark)) return [];
  const pieces =
    exploded === "array" || exploded === "object"
      ? text.slice(mark.length).split(mark || ",")
      : [text.slice(mark.length)];
  const hasKeys = style === "matrix" || exploded === "object";
  return pieces.map((piece) => (hasKeys ? (piece.split("=") as [string, string]) : [name, piece]));
}
