import {
  isSecretField,
  originOf,
  reachesFurther,
  type CredentialType,
} from "@/lib/platform/egress/credential-schema";
import { EXAMPLE_ADDRESSES, isServerType, type ServerType } from "@/lib/core/server-address";
import type { CredentialView } from "@/lib/projects/settings-views";

export const CREDENTIAL_LABELS = {
  name: "Name",
  origins: "Allowed origins",
  token: "Token",
  header_name: "Header name",
  value: "Header value",
  username: "User name",
  password: "Password",
  token_url: "Token URL",
  client_id: "Client ID",
  client_secret: "Client secret",
  secret: "Secret",
  scope: "Scope",
  audience: "Audience",
  url: "URL",
  from: "Sender",
};

export type CredentialField = keyof typeof CREDENTIAL_LABELS;

export interface FieldLook {
  field: CredentialField;
  optional?: boolean;
  /** Takes the form's whole width. */
  wide?: boolean;
  placeholder?: string;
  hint?: string;
}

interface TypeLook {
  label: string;
  description: string;
  fields: FieldLook[];
}

function urlLook(type: ServerType): FieldLook {
  const hint = "Percent-encode signs in the password. TLS is required, except on this machine.";
  return { field: "url", wide: true, placeholder: EXAMPLE_ADDRESSES[type], hint };
}

export const TYPE_LOOKS: Record<CredentialType, TypeLook> = {
  bearer: {
    label: "Bearer token",
    description: "Sent as Authorization: Bearer.",
    fields: [{ field: "token", wide: true }],
  },
  header: {
    label: "Header",
    description: "An API key in a header that you name.",
    fields: [{ field: "header_name", placeholder: "X-Api-Key" }, { field: "value" }],
  },
  basic: {
    label: "Basic authentication",
    description: "A user name and a password.",
    fields: [
      { field: "username" },
      { field: "password", optional: true, hint: "May be empty if the user name is the key." },
    ],
  },
  oauth_client_credentials: {
    label: "OAuth client credentials",
    description: "Switchboard fetches access tokens, and renews them.",
    fields: [
      { field: "token_url", wide: true, placeholder: "https://login.example.com/oauth/token" },
      { field: "client_id" },
      { field: "client_secret" },
      { field: "scope", optional: true, placeholder: "orders.read orders.write" },
      { field: "audience", optional: true },
    ],
  },
  signing_secret: {
    label: "Signing secret",
    description: "Checks the signatures of a webhook. Never sent.",
    fields: [
      {
        field: "secret",
        wide: true,
        hint: "Give the same secret to the service that calls the webhook.",
      },
    ],
  },
  postgres: {
    label: "PostgreSQL",
    description: "A database, for SQL nodes.",
    fields: [urlLook("postgres")],
  },
  mysql: {
    label: "MySQL or MariaDB",
    description: "A database, for SQL nodes.",
    fields: [urlLook("mysql")],
  },
  smtp: {
    label: "Outgoing mail (SMTP)",
    description: "A mail server, for Email nodes.",
    fields: [
      urlLook("smtp"),
      {
        field: "from",
        optional: true,
        wide: true,
        placeholder: "Accounts <accounts@example.com>",
        hint: "For nodes that name none. Without one, it is the user name.",
      },
    ],
  },
  imap: {
    label: "Mailbox (IMAP)",
    description: "A mailbox, for email triggers.",
    fields: [urlLook("imap")],
  },
};

export function isDatabase(type: CredentialType): boolean {
  return type === "postgres" || type === "mysql";
}

/** Whether an admin lists where it may be sent. */
export function takesOrigins(type: CredentialType): boolean {
  return type !== "signing_secret" && !isServerType(type);
}

/** The credential form as it is typed. */
export interface CredentialValues extends Partial<Record<CredentialField, string>> {
  type: CredentialType;
  origins: string;
  read_only: boolean;
}

export function valuesOf(credential: CredentialView | null): CredentialValues {
  if (!credential) return { type: "bearer", origins: "", read_only: true };
  const { name, type, origins, header_name, token_url, client_id, scope, audience } = credential;
  const optional = { scope: scope ?? "", audience: audience ?? "" };
  return {
    name,
    type,
    origins: takesOrigins(type) ? origins.join("\n") : "",
    read_only: credential.read_only ?? true,
    from: credential.from ?? "",
    header_name,
    token_url,
    client_id,
    ...optional,
  };
}

export function originsOf(values: CredentialValues): string[] {
  if (!takesOrigins(values.type)) return [];
  const typed = values.origins.split(/\s+|,(?=\s|$|https?:)/).filter(Boolean);
  return [...new Set(typed.map(originOf))];
}

/** Whether a secret that is left empty stays as it was saved. */
export function keepsSecrets(values: CredentialValues, before: CredentialView | null): boolean {
  if (before?.type !== values.type) return false;
  const token_url = before.token_url && values.token_url?.trim();
  return !reachesFurther(before, { origins: originsOf(values), token_url });
}

/** The request that saves the form. An empty secret is left out, to be kept or else asked for. */
export function bodyOf(values: CredentialValues, before: CredentialView | null): object {
  const keeps = keepsSecrets(values, before);
  const fields = TYPE_LOOKS[values.type].fields.flatMap(({ field, optional }) => {
    const text = values[field] ?? "";
    const leftOut = text === "" && isSecretField(field) && (keeps || !optional);
    return leftOut ? [] : [[field, text]];
  });
  const { name = "", type, read_only } = values;
  return {
    name,
    type,
    origins: originsOf(values),
    ...(isDatabase(type) && { read_only }),
    ...Object.fromEntries(fields),
  };
}
