// The mail that Switchboard itself sends, through the server that its operator named.
import { Redactor } from "@/lib/platform/egress/redactor";
import { settings } from "@/lib/platform/settings/settings";
import { sendMail, type Mail } from "./send-mail";

const TIMEOUT_SECONDS = 15;

export function sendsMail(): boolean {
  return settings().mail !== null;
}

/** Does nothing if there is no server. Fails with a `StepError`. */
export async function sendProductMail(mail: Omit<Mail, "from">): Promise<void> {
  const configured = settings().mail;
  if (!configured) return;
  const { server, from } = configured;
  const sending = { signal: new AbortController().signal, seconds: TIMEOUT_SECONDS, trusted: true };
  try {
    await sendMail(server, { ...mail, from }, sending);
  } catch (error) {
    throw new Redactor([server.password]).error(error);
  }
}
