import { StepError } from "@/lib/core/errors";
import type { Credential } from "./credential-schema";
import { Redactor } from "./redactor";
import { readServerAddress, type ServerAddress, type ServerType } from "@/lib/core/server-address";
import { loadCredential } from "./stored-credential";

export interface ServerAccess<Type extends ServerType> {
  id: string;
  credential: Extract<Credential, { type: Type }>;
  server: ServerAddress;
  redactor: Redactor;
}

/** Runs `work` with a credential of one of these types. What it throws has the password redacted. */
export async function withServerCredential<Type extends ServerType, Result>(
  projectId: string,
  key: string,
  types: readonly Type[],
  work: (access: ServerAccess<Type>) => Promise<Result>,
): Promise<Result> {
  const { id, credential } = await loadCredential(projectId, key);
  if (!("url" in credential) || !types.some((type) => type === credential.type)) {
    const message = `The credential "${credential.name}" is of type ${credential.type}. Choose one of type ${types.join(" or ")}.`;
    throw new StepError("credential_type", message);
  }
  const server = readServerAddress(credential.type, credential.url);
  if (typeof server === "string") throw new StepError("invalid_url", `Its url ${server}.`);
  const redactor = new Redactor([server.password]);
  try {
    return await work({ id, credential, server, redactor } as ServerAccess<Type>);
  } catch (error) {
    throw redactor.error(error);
  }
}
