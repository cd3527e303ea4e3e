import { derivedId } from "@/lib/platform/ids";
import type { Channel, Post } from "./channel";
import type { Claim } from "./claim";

export type Words = Omit<Post, "id">;

/** What is posted about one message. Each post has a name, under which it appears once. */
export class Poster {
  constructor(
    readonly channel: Channel,
    private readonly claim: Claim,
  ) {}

  get names(): string[] {
    return Object.keys(this.claim.message.posts);
  }

  isSent(name: string): boolean {
    return this.claim.message.posts[name]?.message !== undefined;
  }

  reads(name: string, words: Words): boolean {
    return this.claim.message.posts[name]?.version === versionOf(words);
  }

  /** The try is stored first, so after a crash the channel looks for the post before it sends it again. */
  async send(name: string, place: string, words: Words): Promise<string> {
    const { posts } = this.claim.message;
    const before = posts[name];
    if (before?.message) return before.message;
    const triedAt = before?.triedAt ?? Date.now();
    posts[name] = { triedAt };
    await this.claim.save({ posts });
    const message = await this.channel.send(place, this.post(name, words), before?.triedAt);
    posts[name] = { triedAt, message, version: versionOf(words) };
    await this.claim.save({ posts });
    return message;
  }

  /** Does nothing unless it has been sent, with other words. */
  async update(name: string, words: Words): Promise<void> {
    const { posts } = this.claim.message;
    const posted = posts[name];
    if (!posted?.message || this.reads(name, words)) return;
    await this.channel.update(posted.message, this.post(name, words));
    posted.version = versionOf(words);
    await this.claim.save({ posts });
  }

  private post(name: string, words: Words): Post {
    return { id: derivedId(this.claim.message.id, name), ...words };
  }
}

function versionOf(words: Words): string {
  return derivedId(JSON.stringify(words));
}
