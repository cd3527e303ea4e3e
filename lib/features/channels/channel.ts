// All that Switchboard knows of a chat service. Threads, messages and files are named by texts that
// only the service's own folder reads.
import type { Upload } from "@/lib/files/stored/upload";

export interface Channel {
  /** Hands on what arrives. It ends with its connection, and throws if it could not make one. */
  listen(inbox: Inbox, signal: AbortSignal): Promise<void>;
  /** The place that only the bot and the person with this email can read. Null if there is nobody. */
  directPlace(email: string): Promise<string | null>;
  /**
   * Posts in a direct place or one of its threads, and nowhere else. Gives the message's name, which for
   * one in a direct place also names its thread. With `triedAt`, it leaves out what a try since then posted.
   */
  send(place: string, post: Post, triedAt?: number): Promise<string>;
  update(message: string, post: Post): Promise<void>;
  /** Throws a `RequestError` for a file that another try would not fetch either. */
  download(file: string): Promise<Upload>;
}

export interface Inbox {
  onConnected(): void;
  /** Once this resolves, the message cannot be lost. It may be given again. */
  onMessage(message: Incoming): Promise<void>;
  onPress(press: Press): Promise<Reaction>;
  /** Something that arrived could not be dealt with. */
  onFault(error: unknown): void;
}

/** Somebody of the company's own workspace, with an address that the service vouches for. */
export interface Sender {
  email: string;
  timezone?: string;
}

export interface Incoming {
  id: string;
  sentAt: Date;
  sender: Sender | null;
  thread: string;
  /** Nobody but its sender can read its thread. */
  isDirect: boolean;
  text: string;
  files: string[];
  /** Shows that it has arrived. */
  acknowledge(): Promise<void>;
  /** Says something that only its sender sees. */
  tell(text: string): Promise<void>;
}

export interface Press {
  sender: Sender | null;
  /** The button's. */
  value: string;
  /** What was written in answer to a `Reaction` that asks. */
  text?: string;
}

/** Shown only to whoever pressed. What they write in answer to `ask` comes as the same press again. */
export interface Reaction {
  say?: string;
  ask?: { title: string; label: string; hint: string; maxLength: number };
}

export interface Post {
  /** The same whenever it is posted again. */
  id: string;
  /** Markdown and literal text by turns. Neither can mention anybody. */
  body: string[];
  /** Lines of literal text below the body. */
  notes?: { text: string; url?: string | null }[];
  buttons?: { label: string; value: string; style?: "primary" | "danger" }[];
}

/** The service failed or refused. Its message holds no secret and nobody's words. */
export class ChannelError extends Error {
  constructor(
    message: string,
    /** The service's own name for the refusal. */
    readonly code?: string,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}
