import { SaxesParser } from "saxes";
import { messageOf, RequestError } from "@/lib/core/errors";
import type { Json, JsonObject } from "@/lib/core/json";
import { settings } from "@/lib/platform/settings/settings";
import { tooLarge } from "./delivery-body";

interface Element {
  children: Map<string, Json[]>;
  text: string;
}

/**
 * `{ root: … }`. An element is its text, or else an object of its attributes and children, where a
 * repeated name is a list. Names lose their prefixes. No entity is declared or fetched.
 */
export function readXml(text: string): JsonObject {
  const parser = new SaxesParser();
  const top: Element = { children: new Map(), text: "" };
  const open: Element[] = [];
  const current = (): Element => open.at(-1) ?? top;
  const add = (name: string, value: Json): void => {
    const key = name.replace(/^.*:/, "");
    const { children } = current();
    if (!children.get(key)?.push(value)) children.set(key, [value]);
  };
  parser.on("opentag", ({ attributes }) => {
    if (open.push({ children: new Map(), text: "" }) > settings().limits.jsonDepth)
      throw tooLarge("jsonDepth");
    for (const [name, value] of Object.entries(attributes))
      if (!/^(xmlns(:|$)|xsi:)/.test(name)) add(name, value);
  });
  parser.on("text", (part) => void (current().text += part));
  parser.on("cdata", (part) => void (current().text += part));
  parser.on("closetag", ({ name }) => add(name, valueOf(open.pop() ?? top)));
  try {
    parser.write(text).close();
  } catch (error) {
    if (error instanceof RequestError) throw error;
    throw new RequestError(400, "malformed_xml", `The body is not valid XML: ${messageOf(error)}`);
  }
  return valueOf(top) as JsonObject;
}

function valueOf({ children, text }: Element): Json {
  if (children.size === 0) return text;
  const entries = [...children].map(([name, all]) => [name, all.length > 1 ? all : all[0]]);
  const fields = Object.fromEntries(entries) as JsonObject;
  return text.trim() === "" ? fields : { ...fields, _text: text.trim() };
}
