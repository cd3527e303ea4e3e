// What the known senders do beside signing: they test an address, wrap JSON in a form, and name their events.
import { objectOf, textOf } from "@/lib/core/json";
import type { SignatureScheme } from "@/lib/core/workflow/trigger-definition";
import { parseJson, type DeliveryBody } from "./delivery-body";
import { standardHeader } from "./signature";

export interface Sending {
  body: DeliveryBody;
  /** The same in each redelivery of an event. */
  eventId: string | null;
  /** The reply to a test of the address, which starts no run. */
  handshake?: object;
  /** The sender shows a reply's body to a person, so a run's id must not be in it. */
  wantsEmptyReply?: boolean;
}

export function readSending(
  scheme: SignatureScheme,
  headers: Headers,
  sent: DeliveryBody,
): Sending {
  const body = scheme === "github" || scheme === "slack" ? unwrapped(sent) : sent;
  const json = objectOf("json" in body && body.json);
  switch (scheme) {
    case "github": {
      const handshake = headers.get("x-github-event") === "ping" ? { pong: true } : undefined;
      return { body, eventId: headers.get("x-github-delivery"), handshake };
    }
    case "slack": {
      const handshake =
        json.type === "url_verification" ? { challenge: json.challenge } : undefined;
      return { body, eventId: textOf(json.event_id), handshake, wantsEmptyReply: "fields" in sent };
    }
    case "stripe":
      return { body, eventId: textOf(json.id) };
    case "standard":
      return { body, eventId: standardHeader(headers, "id") };
  }
}

/** A form whose only field is `payload` stands for the JSON in it. */
function unwrapped(body: DeliveryBody): DeliveryBody {
  const [field, other] = "fields" in body ? body.fields : [];
  return field?.[0] === "payload" && !other ? { json: parseJson(field[1]) } : body;
}
