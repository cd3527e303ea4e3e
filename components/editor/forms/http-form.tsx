import type { ReactNode } from "react";
import { Select } from "@/components/ui/select";
import { asText, isJsonObject, objectOf, textOf, type Json } from "@/lib/core/json";
import type { HttpConfig } from "@/lib/nodes/http/definition";
import { ParsedInput } from "../fields/parsed-input";
import { FieldGroup, PathField } from "../fields/path-field";
import { optional } from "../fields/readers";
import { ReferenceInput } from "../fields/reference-input";
import { FoldedSection, Section } from "../fields/section";
import { ValueRows } from "../fields/value-rows";
import { CredentialField } from "./credential-field";
import { HttpPaging } from "./http-paging";
import type { NodeFormProps } from "./node-form";
import { NumberField } from "./number-field";
import { optionsOf } from "./options";
import { ShapedValue } from "./shaped-value";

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
});

const RESPONSES = optionsOf<HttpConfig["response"]>({
  auto: "JSON, text or a file",
  file: "Always a file",
});

const MULTIPART_HINT = "A field whose whole value is a reference to a file sends that file.";

export function HttpForm(form: NodeFormProps): ReactNode {
  const { config, defaults, set } = form;
  const method = textOf(config.method ?? defaults.method).toUpperCase();
  const takesBody = method !== "GET" && method !== "HEAD";
  return (
    <>
      <Section>
        <PathField path="config.method" label="Method">
          <Select
            className="w-28"
            options={METHODS}
            value={method}
            onValueChange={(it) => set("method", it)}
          />
        </PathField>
        <PathField path="config.url" label="URL" hint="References in it are percent-encoded.">
          <ReferenceInput
            singleLine
            placeholder={config.base_url ? "/orders" : "https://api.example.com/orders"}
            value={textOf(config.url)}
            onChange={(text) => set("url", text)}
          />
        </PathField>
        <PathField
          path="config.base_url"
          label="Base URL"
          hint="Goes before the URL. References in it are not encoded."
        >
          <ReferenceInput
            singleLine
            value={textOf(config.base_url)}
            onChange={(text) => set("base_url", text || undefined)}
          />
        </PathField>
        <CredentialField
          path="config.credential"
          value={config.credential}
          onChange={(id) => set("credential", id)}
        />
        <Pairs form={form} name="query" label="Query" noun="parameter" />
        <Pairs form={form} name="headers" label="Headers" noun="header" />
        {(takesBody || config.body !== undefined) && <Body {...form} />}
        <PathField path="config.response" label="Keep the reply as">
          <Select
            className="w-48"
            options={RESPONSES}
            value={textOf(config.response ?? defaults.response)}
            onValueChange={(it) => set("response", it)}
          />
        </PathField>
      </Section>
      <HttpPaging {...form} />
      <FoldedSection title="Advanced">
        <AcceptedStatuses {...form} />
        <NumberField form={form} name="timeout_seconds" label="Timeout in seconds" />
      </FoldedSection>
    </>
  );
}

function AcceptedStatuses({ config, set }: NodeFormProps): ReactNode {
  const path = "config.accept_status";
  const entriesOf = (text: string): Json[] =>
    (text.match(/[^\s,]+/g) ?? []).map((it) => (/^\d{3}$/.test(it) ? Number(it) : it));
  return (
    <PathField
      path={path}
      label="Accepted error statuses"
      hint="Such as 404, 409 or 4xx. Any other of 400 or more fails the step."
    >
      <ParsedInput<Json | undefined>
        path={path}
        placeholder="None"
        value={config.accept_status}
        onChange={(value) => set("accept_status", value)}
        show={(value) => [value ?? []].flat().map(asText).join(", ")}
        read={optional((text) => ({ value: entriesOf(text) }))}
      />
    </PathField>
  );
}

interface PairsProps {
  form: NodeFormProps;
  name: string;
  label: string;
  noun: string;
}

function Pairs({ form, name, label, noun }: PairsProps): ReactNode {
  const path = `config.${name}`;
  return (
    <FieldGroup path={path} label={label}>
      <ValueRows
        path={path}
        noun={noun}
        values={objectOf(form.config[name])}
        onChange={(values) => form.set(name, values)}
      />
    </FieldGroup>
  );
}

function Body({ config, defaults, set }: NodeFormProps): ReactNode {
  return (
    <>
      <FieldGroup path="config.body" label="Body" quiet={!isJsonObject(config.body)}>
        <ShapedValue
          path="config.body"
          label="body"
          absent={{ label: "None" }}
          value={config.body}
          onChange={(value) => set("body", value)}
        />
      </FieldGroup>
      {config.body !== undefined && (
        <PathField
          path="config.body_type"
          label="Send the body as"
          hint={config.body_type === "multipart" ? MULTIPART_HINT : undefined}
        >
          <Select
            className="w-48"
            options={BODY_TYPES}
            value={textOf(config.body_type ?? defaults.body_type)}
            onValueChange={(type) => set("body_type", type)}
          />
        </PathField>
      )}
    </>
  );
}
