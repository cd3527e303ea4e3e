// Holds replies to the OpenAPI document that the server itself gives out.
import { Ajv2020, type ValidateFunction } from "ajv/dist/2020.js";
import formats from "ajv-formats";

export type Schema = any;
export type Send = (path: string, init: RequestInit) => Promise<Response>;

export interface DescribedOperation {
  method: string;
  path: string;
  operationId: string;
  parameters: Schema[];
  requestBody?: { content: Record<string, { schema: Schema }> };
  responses: Record<string, Schema>;
}

/** The document leaves replies open to new keys. Here, a key that it does not declare is a fault. */
function closeObjects(_key: string, value: Schema): Schema {
  const isOpen = value?.type === "object" && value.properties && !("additionalProperties" in value);
  return isOpen ? { ...value, additionalProperties: false } : value;
}

export class ApiDescription {
  readonly document: Schema;
  readonly operations: DescribedOperation[];
  private readonly matchers: [RegExp, DescribedOperation][];
  private readonly validators = new Map<string, ValidateFunction>();
  private readonly ajv = new Ajv2020({
    strict: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  });

  constructor(text: string) {
    this.document = JSON.parse(text);
    this.operations = Object.entries<Schema>(this.document.paths).flatMap(([path, item]) =>
      Object.entries<Schema>(item).map(([method, operation]) => ({
        ...operation,
        method: method.toUpperCase(),
        path,
      })),
    );
    // A fixed segment wins over a parameter.
    this.matchers = this.operations
      .toSorted((a, b) => a.path.split("{").length - b.path.split("{").length)
      .map((it) => [new RegExp(`^${it.method} ${it.path.replace(/\{\w+\}/g, "[^/]+")}$`), it]);
    formats(this.ajv);
    this.ajv.addSchema({ components: JSON.parse(text, closeObjects).components }, "api");
  }

  resolve(value: Schema): Schema {
    if (!value?.$ref) return value;
    const keys: string[] = value.$ref.split("/").slice(1);
    return this.resolve(keys.reduce((parent, key) => parent[key], this.document));
  }

  /** What is wrong with a value, by the component that `$ref` names. */
  faultOf({ $ref }: Schema, value: unknown): string | null {
    const validate = this.validators.get($ref) ?? this.ajv.getSchema(`api${$ref}`)!;
    this.validators.set($ref, validate);
    if (validate(value)) return null;
    return validate
      .errors!.map((it) => `${it.instancePath} ${it.message} ${JSON.stringify(it.params)}`)
      .join("; ");
  }

  /** Throws unless the reply is as described. A request that is no operation is let through. */
  async check(method: string, address: string, response: Response): Promise<void> {
    const route = `${method} ${new URL(address, "http://localhost").pathname}`;
    const operation = this.matchers.find(([pattern]) => pattern.test(route))?.[1];
    const fault = operation && (await this.faultOfReply(operation, response));
    if (!fault) return;
    const reply = `The ${response.status} of ${operation.operationId}`;
    throw new Error(`${reply} is not as the OpenAPI document says: ${fault}`);
  }

  private async faultOfReply(
    { responses }: DescribedOperation,
    response: Response,
  ): Promise<string | null> {
    const status = String(response.status);
    const described = this.resolve(responses[status] ?? responses[`${status[0]}XX`]);
    if (!described) return "the status is not declared";
    if (!described.content) return (await response.clone().text()) ? "it has a body" : null;
    if (described.content["*/*"]) return null;
    const type = response.headers.get("content-type")?.split(";")[0] ?? "no type";
    if (!described.content[type]) return `${type} is not declared`;
    if (type !== "application/json") return null;
    return this.faultOf(described.content[type].schema, await response.clone().json());
  }
}

// On `globalThis`, which outlives a test file, so that a worker compiles each schema once.
const worker = globalThis as { apiDescription?: ApiDescription };

export async function describedBy(send: Send): Promise<ApiDescription> {
  if (worker.apiDescription) return worker.apiDescription;
  const response = await send("/api/v1/openapi.json", {});
  const text = await response.text();
  if (!response.ok) throw new Error(`The OpenAPI document was not served: ${text}`);
  return (worker.apiDescription ??= new ApiDescription(text));
}
