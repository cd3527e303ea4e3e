import type { ReactNode } from "react";
import { asText, type Json } from "@/lib/core/json";
import type { HttpConfig } from "@/lib/nodes/http/definition";
import { methodOf } from "@/lib/nodes/http/kind";
import {
  ChoiceField,
  NumberField,
  ParsedField,
  ReferenceField,
  SwitchField,
  ValuesField,
} from "../fields/form-fields";
import { readJson, showJson } from "../fields/readers";
import { FoldedSection, Section } from "../fields/section";
import { CredentialField } from "./credential-field";
import { CurlPaste } from "./curl-paste";
import { HttpPaging } from "./http-paging";
import type { NodeFormProps } from "./node-form";
import { optionsOf } from "./options";
import { ShapedField } from "./shaped-field";

const METHODS = optionsOf<HttpConfig["method"]>({
  GET: "GET",
  POST: "POST",
  PUT: "PUT",
  PATCH: "PATCH",
  DELETE: "DELETE",
  HEAD: "HEAD",
  OPTIONS: "OPTIONS",
});

const BODY_TYPES = optionsOf<HttpConfig["body_type"]>({
  json: "JSON",
  form: "A form",
  multipart: "A form with files",
  text: "Text",
  file: "One file",
});

const RESPONSES = optionsOf<HttpConfig["response"]>({
  auto: "JSON, text or a file",
  file: "Always a file",
});

const MULTIPART_HINT = "A field whose whole value is a reference to a file sends that file.";

export function HttpForm(form: NodeFormProps): ReactNode {
  const { config } = form;
  const method = methodOf(config);
  const hasBody = config.body !== undefined;
  return (
    <>
      <Section>
        <CurlPaste key={form.nodeId} nodeId={form.nodeId}>
          <ChoiceField
            form={form}
            name="method"
            label="Method"
            className="w-28"
            options={METHODS}
            value={method}
          />
          <ReferenceField
            singleLine
            keepsKey
            form={form}
            name="url"
            label="URL"
            hint="References in it are percent-encoded."
            placeholder={config.base_url ? "/orders" : "https://api.example.com/orders"}
          />
        </CurlPaste>
        <ReferenceField
          singleLine
          form={form}
          name="base_url"
          label="Base URL"
          hint="Goes before the URL. References in it are not encoded."
        />
        <CredentialField form={form} />
        <ValuesField form={form} name="query" label="Query" noun="parameter" />
        <ValuesField form={form} name="headers" label="Headers" noun="header" />
        {config.parameters !== undefined && (
          <ParsedField
            multiline
            form={form}
            name="parameters"
            label="Lists, objects and cookies"
            hint="Each is written in the style that the service asks for."
            className="font-mono text-xs"
            show={showJson}
            read={readJson}
          />
        )}
        {(hasBody || (method !== "GET" && method !== "HEAD")) && (
          <ShapedField form={form} name="body" label="Body" absent={{ label: "None" }} />
        )}
        {hasBody && (
          <ChoiceField
            form={form}
            name="body_type"
            label="Send the body as"
            hint={config.body_type === "multipart" && MULTIPART_HINT}
            className="w-48"
            options={BODY_TYPES}
          />
        )}
        <ChoiceField
          form={form}
          name="response"
          label="Keep the reply as"
          className="w-48"
          options={RESPONSES}
        />
      </Section>
      <HttpPaging {...form} />
      <FoldedSection title="Advanced">
        <ParsedField
          form={form}
          name="accept_status"
          label="Accepted error statuses"
          hint="Such as 404, 409 or 4xx. Any other of 400 or more fails the step."
          placeholder="None"
          show={(value) => [value ?? []].flat().map(asText).join(", ")}
          read={(text) => ({ value: statusesIn(text) })}
        />
        <SwitchField
          form={form}
          name="omit_nulls"
          label="Leave nulls out of a JSON body"
          hint="An optional field that was not given reads as null."
        />
        <NumberField form={form} name="timeout_seconds" label="Timeout in seconds" />
      </FoldedSection>
    </>
  );
}

function statusesIn(text: string): Json[] {
  return (text.match(/[^\s,]+/g) ?? []).map((it) => (/^\d{3}$/.test(it) ? Number(it) : it));
}
