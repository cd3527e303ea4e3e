import { asText, type JsonObject } from "@/lib/core/json";
import { shellWord } from "@/lib/features/snippets/literals";
import { FILE_PLACEHOLDER, sampleInput } from "@/lib/features/snippets/sample-input";

/** A shell command that delivers a sample of what Start asks for. A signed one reads `$SECRET`. */
export function curlLine(url: string, schema: JsonObject, isSigned: boolean): string {
  const sample = sampleInput(schema);
  const fields = Object.entries(sample).map(([name, value]) => ({
    name,
    text: asText(value),
    isFile: [value].flat().includes(FILE_PLACEHOLDER),
  }));
  // curl makes up a form's boundary as it sends, so a form cannot be signed beforehand.
  if (!isSigned && fields.some(({ isFile }) => isFile)) {
    const parts = fields.map(({ name, text, isFile }) =>
      isFile
        ? `-F ${shellWord(`${name}=@your-file`)}`
        : `--form-string ${shellWord(`${name}=${text}`)}`,
    );
    return `curl ${shellWord(url)} ${parts.join(" ")}`;
  }
  const body = shellWord(JSON.stringify(sample));
  const command = `curl ${shellWord(url)} -H 'Content-Type: application/json' -d ${body}`;
  const digest = `printf %s ${body} | openssl dgst -sha256 -hmac "$SECRET" -r | cut -c1-64`;
  return isSigned ? `${command} -H "X-Signature-256: sha256=$(${digest})"` : command;
}
