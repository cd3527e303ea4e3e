// Ajv words its errors for those who write schemas. These are read by whoever fills in a form.
import type { DefinedError, ErrorObject } from "ajv";
import type { Problem } from "../errors";
import { own } from "../json";
import { TYPE_NAMES } from "../parse";
import { pointerKeys } from "./input-outline";

const COMPARISONS = { ">=": "at least", "<=": "at most", ">": "more than", "<": "less than" };

const FORMATS: Record<string, string> = {
  date: "a date, such as 2026-03-31",
  time: "a time with its zone, such as 09:30:00Z",
  "date-time": "a date and time with its zone, such as 2026-03-31T09:30:00Z",
  email: "an email address",
  uri: "a full address, such as https://example.com",
  url: "a full address, such as https://example.com",
};

export function toProblem(error: ErrorObject): Problem {
  const { missingProperty, additionalProperty } = error.params as Record<
    string,
    string | undefined
  >;
  const path = pointerKeys(error.instancePath)
    .concat(missingProperty ?? additionalProperty ?? [])
    .join(".");
  const fault = missingProperty === undefined ? faultOf(error as DefinedError) : "is required";
  return { code: error.keyword, message: `${path || "The input"} ${fault}.`, node_id: null, path };
}

/** Continues a sentence that starts with the field's name. */
function faultOf({ keyword, params, message = "is not valid" }: DefinedError): string {
  switch (keyword) {
    case "type":
      return `must be ${[params.type]
        .flat()
        .map((type) => TYPE_NAMES[type] ?? type)
        .join(" or ")}`;
    case "additionalProperties":
      return "is not a known field";
    case "enum":
      return `must be one of: ${params.allowedValues.map((it) => JSON.stringify(it)).join(", ")}`;
    case "const":
      return `must be ${JSON.stringify(params.allowedValue)}`;
    case "format":
      return `must be ${own(FORMATS, params.format) ?? `a valid ${params.format}`}`;
    case "pattern":
      return `must match the pattern ${params.pattern}`;
    case "minLength":
    case "minItems":
    case "minProperties":
      return params.limit === 1
        ? "must not be empty"
        : message.replace("NOT have fewer than", "have at least");
    case "maxLength":
    case "maxItems":
    case "maxProperties":
      return message
        .replace("NOT have more than", "have at most")
        .replace(/ 1 (character|item)s/, " 1 $1");
    case "multipleOf":
      return `must be a multiple of ${params.multipleOf}`;
    case "anyOf":
    case "oneOf":
    case "not":
    case "if":
      return "does not have a form that is allowed";
    default:
      return message.replace(/[<>]=?/, (sign) => COMPARISONS[sign as keyof typeof COMPARISONS]);
  }
}
