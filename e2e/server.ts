import { removeFolder, startServer, type Variables } from "@/test/process";

export interface Product {
  url: string;
  adminKey: string;
  /** All that the server has printed. */
  output(): string;
  /** `kill -9`, and then a new server on the same port and data. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

/** A production server with a new, empty database, for a test that cannot use the shared one. */
export async function startProduct(variables: Variables = {}): Promise<Product> {
  let server = await startServer(variables, { pages: true });
  return {
    url: server.url,
    adminKey: server.adminKey,
    output: () => server.output(),
    restart: async () => {
      await server.kill("SIGKILL");
      const same = { SWITCHBOARD_DATA_DIR: server.dataDir, PORT: new URL(server.url).port };
      server = await startServer({ ...variables, ...same }, { pages: true });
    },
    stop: async () => {
      await server.kill();
      if (!variables.SWITCHBOARD_DATA_DIR) await removeFolder(server.dataDir);
    },
  };
}
