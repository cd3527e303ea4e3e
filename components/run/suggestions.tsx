import { ArrowRight, MessageSquare } from "lucide-react";
import { type ReactNode, useId } from "react";
import type { JsonObject } from "@/lib/core/json";
import { propertiesOf } from "./input-draft";

const MOST_SHOWN = 6;

/** The `examples` of the `message` field, provided that a message is all that a run needs. */
export function suggestedMessages(schema: JsonObject): string[] {
  const properties = propertiesOf(schema);
  if (properties.some(({ name, required }) => required && name !== "message")) return [];
  const examples = properties.find(({ name }) => name === "message")?.schema.examples;
  const texts = Array.isArray(examples)
    ? examples.filter((example) => typeof example === "string")
    : [];
  return [...new Set(texts)].slice(0, MOST_SHOWN);
}

interface SuggestionsProps {
  title: string;
  messages: string[];
  onPick: (message: string) => void;
}

export function Suggestions({ title, messages, onPick }: SuggestionsProps): ReactNode {
  const titleId = useId();
  if (messages.length === 0) return null;
  return (
    <section aria-labelledby={titleId}>
      <h2 id={titleId} className="mb-2 text-xs font-medium text-ink-faint">
        {title}
      </h2>
      <ul className="flex flex-col gap-2">
        {messages.map((message) => (
          <li key={message}>
            <button
              type="button"
              onClick={() => onPick(message)}
              className="group flex w-full gap-3 card px-3.5 py-2.5 text-left text-base hover:border-accent-ink/40 hover:bg-accent-soft"
            >
              <MessageSquare aria-hidden className="mt-0.75 size-4 text-accent-ink" />
              <span className="min-w-0 flex-1 wrap-anywhere">{message}</span>
              <ArrowRight
                aria-hidden
                className="mt-0.75 size-4 text-ink-faint group-hover:text-accent-ink"
              />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
