import { Redactor } from "./redactor";

interface Body {
  bytes: Uint8Array;
  contentType: string;
  secrets: string[];
}

/** The job that redacts a large reply. Null if it holds no secret. */
export function redactBody({ bytes, contentType, secrets }: Body): Uint8Array | null {
  const redacted = new Redactor(secrets).body(bytes, contentType);
  return redacted === bytes ? null : redacted;
}
