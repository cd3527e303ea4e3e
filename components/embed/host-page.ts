// The frame's side of `public/embed.js`. The browser lets only a listed origin be the parent.
import { ApiError } from "@/components/api";

const ANSWER_MS = 20_000;

export function closeFrame(): void {
  parent.postMessage("switchboard:close", "*");
}

export function signInFailure(cause: string): ApiError {
  return new ApiError(401, "no_token", `This site could not sign you in to the chat. ${cause}`);
}

/** Null if nobody is signed in there. The answer comes by a port that only the parent is given. */
export function askForToken(): Promise<string | null> {
  const { port1, port2 } = new MessageChannel();
  return new Promise<string | null>((resolve, reject) => {
    setTimeout(() => reject(signInFailure("It did not answer.")), ANSWER_MS);
    port1.onmessage = ({ data }: MessageEvent<{ token: string | null; error?: string }>) =>
      data.error ? reject(signInFailure(data.error)) : resolve(data.token);
    parent.postMessage("switchboard:token", "*", [port2]);
  }).finally(() => port1.close());
}
