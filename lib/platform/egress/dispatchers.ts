import type { LookupFunction } from "node:net";
import { Agent, Pool, type Dispatcher } from "undici";
import { permittedAddresses } from "./address-guard";

/** The caller's signal is the only clock once a connection stands. */
const OPTIONS = { headersTimeout: 0, bodyTimeout: 0, connectTimeout: 30_000 };

/** Apart from the guarded pools, so that a guarded call never reuses a trusted socket. */
export const trustedDispatcher: Dispatcher = new Agent(OPTIONS);

let guarded: { allowed: string; agent: Agent } | undefined;

/** Connects only to addresses that the guard has passed: there is no second look-up to differ. */
export function guardedDispatcher(allowHosts: readonly string[]): Dispatcher {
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

function guardedLookup(origin: URL, allowHosts: readonly string[]): LookupFunction {
  return (_hostname, options, callback) => {
    permittedAddresses(origin, allowHosts).then(
      (addresses) => {
        if (options.all) callback(null, addresses);
        else callback(null, addresses[0]?.address ?? "", addresses[0]?.family);
      },
      (error: NodeJS.ErrnoException) => callback(error, ""),
    );
  };
}
