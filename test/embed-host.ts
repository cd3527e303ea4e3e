// Another site, which embeds a chat and signs tokens for it.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { SignJWT, type JWTPayload } from "jose";

/** As a site's server would. `claims` may hold `email`, `sub`, `attributes`, `groups` and `exp`. */
export function signEmbedToken(workflowId: string, secret: string, claims: JWTPayload) {
  return new SignJWT({ aud: workflowId, exp: Math.floor(Date.now() / 1000) + 600, ...claims })
    .setProtectedHeader({ alg: "HS256" })
    .sign(Buffer.from(secret));
}

export interface EmbedHost {
  url: string;
  /** The claims of whoever is signed in to it. Change them at any time. */
  user: JWTPayload | null;
  tokensSigned: number;
  /** The tag on its page. */
  script: string;
  secret: string;
  close(): void;
}

type Call = (method: string, path: string, body?: object) => Promise<any>;

/**
 * Starts the site and lists its origin for the workflow, through `call`, which has an admin's key.
 * Its host name is `localhost`, so to a browser it is another site than a product on 127.0.0.1.
 */
export async function startEmbedHost(
  call: Call,
  workflowId: string,
  user: JWTPayload | null,
): Promise<EmbedHost> {
  const server = createServer(async (request, response) => {
    if (request.url === "/switchboard-token") {
      if (!host.user) return response.writeHead(204).end();
      host.tokensSigned += 1;
      return response.end(await signEmbedToken(workflowId, host.secret, host.user));
    }
    const product = /src="(.*?)\/embed/.exec(host.script)?.[1];
    response.writeHead(200, {
      "content-type": "text/html",
      "content-security-policy": `default-src 'self'; script-src ${product}; frame-src ${product}`,
    });
    response.end(`<!doctype html><html lang="en"><title>Intranet</title>
      <main><h1>Intranet</h1></main>${host.script}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://localhost:${(server.address() as AddressInfo).port}`;
  const { script, secret } = await call("PUT", `/workflows/${workflowId}/embed`, {
    origins: [url],
  });
  const close = () => server.close().closeAllConnections();
  const host: EmbedHost = { url, user, tokensSigned: 0, script, secret, close };
  return host;
}
