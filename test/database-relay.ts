import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";

export interface Relay {
  /** The database's address, by way of the relay. */
  url: string;
  /** The open connections carry nothing more, and neither end is told. New ones work. */
  silence(): number;
  close(): Promise<void>;
}

/** Stands where a firewall would, between the product and a PostgreSQL on loopback. */
export async function startRelay(databaseUrl: string): Promise<Relay> {
  const target = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  const carrying = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => {
    const far = connect({ port: Number(target.port), host: target.hostname, noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      sockets.add(from);
      carrying.add(from);
      from.on("error", () => {}).pipe(to);
      from.on("close", () => {
        sockets.delete(from);
        if (carrying.delete(from)) to.end();
      });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    url: Object.assign(new URL(databaseUrl), { port }).href,
    silence() {
      const connections = carrying.size / 2;
      for (const socket of carrying) socket.unpipe().resume();
      carrying.clear();
      return connections;
    },
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), "close");
    },
  };
}
