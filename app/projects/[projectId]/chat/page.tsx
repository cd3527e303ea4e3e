import { requireActor } from "@/app/session";

/** The layout draws the conversation that the address names. */
export default async function ChatPage(): Promise<null> {
  await requireActor();
  return null;
}
