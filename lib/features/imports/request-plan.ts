import anyAscii from "any-ascii";
import type { Json, JsonObject } from "@/lib/core/json";
import { typesOf } from "@/lib/core/workflow/input-schema";
import { into } from "@/lib/core/workflow/reference";
import { STYLES } from "@/lib/nodes/http/parameters";
import { Unsupported } from "./operation";

/** Model servers take only such names for a tool's parameters. */
const NOT_IN_A_NAME = /[^\w.-]+/g;
const LONGEST_NAME = 56;

/** Start's fields, and the keys of the HTTP node that sends them, as they are gathered. */
export class RequestPlan {
  readonly headers = new Map<string, Json>();
  readonly styled: JsonObject[] = [];
  private readonly fields = new Map<string, JsonObject>();
  private readonly required: string[] = [];

  /** Adds a field to Start, and gives the template that reads it. */
  field(wanted: string, place: string, schema: JsonObject, isRequired: boolean): string {
    const spelt = anyAscii(wanted).replace(/<$/, "_before").replace(/>$/, "_after");
    const base =
      spelt
        .replace(/^[$@]|\[\]$|\]/g, "")
        .replace(NOT_IN_A_NAME, "_")
        .slice(0, LONGEST_NAME) || place;
    let name = this.fields.has(base) ? `${place}_${base}` : base;
    for (let count = 2; this.fields.has(name); count++) name = `${base}_${count}`;
    this.fields.set(name, schema);
    if (isRequired) this.required.push(name);
    return `{{ ${into("input", name)} }}`;
  }

  /** Adds the value to the node's `parameters`, and is true, unless the node would write it that way anyway. */
  addStyled(
    name: string,
    place: string,
    { style: given, explode }: JsonObject,
    schema: JsonObject,
    value: string,
  ): boolean {
    const style = STYLES.find(
      (it) => it === (given ?? (/^(path|header)$/.test(place) ? "simple" : "form")),
    );
    if (!style)
      throw new Unsupported(`Its parameter "${name}" has a style that OpenAPI does not define.`);
    const explodes = typeof explode === "boolean" ? explode : style === "form";
    const types = schema.anyOf ? ["object"] : typesOf(schema);
    const isRepeated = style === "form" && explodes;
    const isSimple = !types.includes("object") && (isRepeated || !types.includes("array"));
    if (isSimple && place !== "cookie" && !["label", "matrix", "json"].includes(style))
      return false;
    this.styled.push({ name, in: place, style, explode: explodes, value });
    return true;
  }

  inputSchema(): JsonObject {
    return {
      type: "object",
      properties: Object.fromEntries(this.fields),
      ...(this.required.length > 0 && { required: this.required }),
      // A misspelt field would otherwise be left out of the request without a word.
      additionalProperties: false,
    };
  }
}
