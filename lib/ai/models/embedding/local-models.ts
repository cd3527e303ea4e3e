import { RequestError } from "@/lib/core/errors";
import { authorizeConnection } from "../connections";
import type { Actor, Role } from "@/lib/platform/access/actor";
import type { ConnectionView, LocalModelStatus } from "@/lib/projects/settings-views";
import { optionsOf } from "@/lib/projects/stored-connection";
import { modelStatus, startDownload } from "./model-download";

export async function getLocalModel(actor: Actor, id: string): Promise<LocalModelStatus> {
  return modelStatus(await localModelOf(actor, id, "builder"));
}

export async function downloadLocalModel(actor: Actor, id: string): Promise<LocalModelStatus> {
  const model = await localModelOf(actor, id, "admin");
  await startDownload(model);
  return modelStatus(model);
}

/** An admin who saves a local connection asks for its model. */
export async function withModelOnItsWay(saving: Promise<ConnectionView>): Promise<ConnectionView> {
  const connection = await saving;
  if (connection.api === "local" && connection.model) await startDownload(connection.model);
  return connection;
}

async function localModelOf(actor: Actor, id: string, needed: Role): Promise<string> {
  const { api, model } = optionsOf(await authorizeConnection(actor, id, needed));
  if (api === "local" && model) return model;
  throw new RequestError(409, "not_local", 'Only a connection with api "local" has a download.');
}
