import { cutText, objectOf, textOf, type Json } from "@/lib/core/json";

export function firstLine(value: Json | undefined): string {
  return cutText(textOf(value).trim(), 120).split("\n")[0] ?? "";
}

export function keyList(value: Json | undefined): string {
  return firstLine(Object.keys(objectOf(value)).join(", "));
}
