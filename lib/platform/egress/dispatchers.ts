import { Agent, Pool, ProxyAgent, type Dispatcher } from "undici";
import { StepError } from "@/lib/core/errors";
import { proxyFor } from "@/lib/platform/settings/proxies";
import { settings } from "@/lib/platform/settings/settings";
import {
  atAddress,
  checkLiteralAddress,
  guardedLookup,
  hasPrivateName,
  isListed,
  literalAddress,
  permittedAddresses,
} from "./address-guard";

export interface Route {
  dispatcher: Dispatcher;
  /** Where the connection goes. */
  origin: string;
  /** The name that the server's certificate must have, whatever the `Host` header says. */
  servername?: string;
}

/** The caller's signal is the only clock once a connection stands. */
const OPTIONS = { headersTimeout: 0, bodyTimeout: 0, connectTimeout: 30_000 };

/** Apart from the guarded pools, so that a guarded call never reuses a trusted socket. */
const trustedDispatcher: Dispatcher = new Agent(OPTIONS);

let guarded: { allowed: string; agent: Agent } | undefined;

const proxyAgents = new Map<string, ProxyAgent>();

/** How a URL is reached. Unless it is `trusted`, only in a way that the address guard has passed. */
export async function routeTo(url: URL, trusted: boolean): Promise<Route> {
  const { allowHosts, proxies } = settings();
  const { origin } = url;
  if (!trusted) checkLiteralAddress(url, allowHosts);
  const proxy = proxyFor(url, proxies);
  if (!proxy)
    return { origin, dispatcher: trusted ? trustedDispatcher : guardedDispatcher(allowHosts) };
  const byName = { origin, dispatcher: proxyAgent(proxy, false) };
  if (trusted || literalAddress(url) || isListed(url, allowHosts)) return byName;

  // The proxy looks a name up again, and may get another answer. Over TLS, a private server at that
  // answer has no certificate for the name. Without TLS, the proxy is given the judged address.
  const [judged] = await permittedAddresses(url, allowHosts).catch((error: unknown) => {
    if (error instanceof StepError) throw error;
    return [];
  });
  // A company's own authority may vouch for a private name, so there the certificate proves nothing.
  const mayBePublic = judged !== undefined || !hasPrivateName(url);
  if (url.protocol === "https:" && mayBePublic) return { ...byName, servername: url.hostname };
  if (judged)
    return { origin: atAddress(url, judged.address).origin, dispatcher: proxyAgent(proxy, true) };
  throw new StepError(
    "address_blocked",
    `${url.hostname} cannot be looked up here, so it may be a private address behind the proxy. ` +
      `${mayBePublic ? "Use https, or add" : "To allow it, add"} ${url.hostname} to SWITCHBOARD_ALLOW_HOSTS and restart.`,
  );
}

/** HTTPS always goes through a tunnel. Plain HTTP does if `tunnelsHttp`, and is otherwise forwarded. */
function proxyAgent(uri: string, tunnelsHttp: boolean): ProxyAgent {
  const key = `${tunnelsHttp} ${uri}`;
  const agent =
    proxyAgents.get(key) ??
    new ProxyAgent({
      uri,
      proxyTunnel: tunnelsHttp,
      factory: (origin, options) => new Pool(origin, { ...options, ...OPTIONS }),
    });
  proxyAgents.set(key, agent);
  return agent;
}

/** Connects only to addresses that the guard has passed: there is no second look-up to differ. */
function guardedDispatcher(allowHosts: readonly string[]): Dispatcher {
  const allowed = allowHosts.join();
  if (guarded?.allowed === allowed) return guarded.agent;
  // Sockets that are kept alive were judged by the list of their time.
  void guarded?.agent.close();
  const agent = new Agent({
    factory: (origin) => {
      const lookup = guardedLookup(new URL(origin), allowHosts);
      return new Pool(origin, { ...OPTIONS, connect: { lookup } });
    },
  });
  guarded = { allowed, agent };
  return agent;
}
