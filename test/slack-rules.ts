// What Slack's reference says that it refuses, and how it would read a message.
type Body = any;

/** The scope that each method needs. */
export const SCOPES: Record<string, string> = {
  "chat.postMessage": "chat:write",
  "chat.postEphemeral": "chat:write",
  "chat.update": "chat:write",
  "conversations.open": "im:write",
  "conversations.history": "im:history",
  "conversations.replies": "im:history",
  "files.info": "files:read",
  "reactions.add": "reactions:write",
  "users.info": "users:read",
  "users.lookupByEmail": "users:read.email",
};

function partsOf(value: Body): Body[] {
  if (typeof value !== "object" || value === null) return [];
  return [...(value.type ? [value] : []), ...Object.values(value).flatMap(partsOf)];
}

function isValid(part: Body): boolean {
  if (part.elements?.length === 0 || part.block_id?.length > 255) return false;
  if (part.type === "plain_text" || part.type === "mrkdwn")
    return part.text.length > 0 && part.text.length <= 3000;
  if (part.type === "text") return part.text.length > 0;
  if (part.type === "link") return URL.canParse(part.url);
  if (part.type === "button") return part.text.text.length <= 75 && part.value.length <= 2000;
  if (part.type === "modal") return part.title.text.length <= 24;
  if (part.type === "plain_text_input") return (part.max_length ?? 0) <= 3000;
  if (part.type !== "actions") return true;
  return new Set(part.elements.map((it: Body) => it.action_id)).size === part.elements.length;
}

/** The name of the error with which Slack would refuse this message or view. */
export function faultIn({ text = "", blocks = [], view }: Body): string | undefined {
  if (view) return partsOf(view).every(isValid) ? undefined : "invalid_arguments";
  if (!text && blocks.length === 0) return "no_text";
  if (text.length > 4000) return "msg_too_long";
  if (JSON.stringify(blocks).length > 13_000) return "msg_blocks_too_long";
  return blocks.length <= 50 && partsOf(blocks).every(isValid) ? undefined : "invalid_blocks";
}

/** What a reader sees of a message. */
export function shownText({ text = "", blocks }: Body): string {
  if (!blocks) return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  const lines = blocks.flatMap((block: Body) => {
    if (block.type === "section") return block.text.text;
    if (block.type !== "rich_text") return [];
    return block.elements.map((part: Body) => part.elements.map((it: Body) => it.text).join(""));
  });
  return lines.join("\n");
}

/** Everything in a message that Slack would make a mention of, or read as its own markup. */
export function markupIn({ text = "", blocks = [] }: Body): string[] {
  const parts = partsOf(blocks);
  const parsed = [text, ...parts.filter(({ type }) => type === "mrkdwn").map((it) => it.text)];
  const mentions = parts.filter(({ type }) => /^(user|usergroup|broadcast|channel)$/.test(type));
  return [...(parsed.join().match(/<[^>]*>/g) ?? []), ...mentions.map(({ type }) => type)];
}

export function partsOfType(message: Body, type: string): Body[] {
  return partsOf(message.blocks).filter((part) => part.type === type);
}
