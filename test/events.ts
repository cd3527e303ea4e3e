import type { Api, Body } from "./api-client";
import { TEST_ADMIN_KEY } from "./keys";
import { chunk, type RawChunks } from "./model-server";

export interface SentEvent {
  id?: string;
  event: string;
  data: Body;
}

/** The text that a client shows after these events. */
export function textOf(events: SentEvent[]): string {
  return events
    .filter(({ event }) => event === "text")
    .reduce((text, { data }) => text.slice(0, data.offset) + data.text, "");
}

/** A model's reply that streams these texts, and waits at each promise between them. */
export function streamed(...parts: (string | Promise<unknown>)[]): RawChunks {
  async function* chunks() {
    for (const part of parts) {
      if (typeof part === "string") yield chunk({ content: part });
      else await part;
    }
    yield chunk({}, "stop");
  }
  return { chunks: chunks() };
}

/** Opens a run's event stream. `until` reads on until the test holds, or else to the end. */
export async function follow(api: Api, { id }: { id: string }, lastEventId?: string) {
  const response = await api.send(`/api/v1/executions/${id}/events`, {
    headers: {
      authorization: `Bearer ${TEST_ADMIN_KEY}`,
      ...(lastEventId && { "last-event-id": lastEventId }),
    },
  });
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  const events: SentEvent[] = [];
  let rest = "";
  async function until(test = (_: SentEvent[]) => false): Promise<SentEvent[]> {
    while (!test(events)) {
      const { done, value } = await reader.read();
      if (done) break;
      const frames = (rest + value).split("\n\n");
      rest = frames.pop()!;
      for (const frame of frames) {
        const [, id, event, data] =
          /^(?:id: (.*)\n)?event: (.*)\ndata: ([^\n]*)$/.exec(frame) ?? [];
        if (event) events.push({ id, event, data: JSON.parse(data!) });
      }
    }
    return events;
  }
  return {
    until,
    untilText: (text: string) => until((events) => textOf(events) === text),
    close: () => reader.cancel(),
  };
}
