import { removeFolder, startServer, type Variables } from "@/test/process";

export interface Product {
  url: string;
  adminKey: string;
  /** All that the server has printed. */
  output(): string;
  stop(): Promise<void>;
}

/** A production server with a new, empty database: one for each spec file, from `beforeAll`. */
export async function startProduct(variables: Variables = {}): Promise<Product> {
  const server = await startServer(variables, { pages: true });
  return {
    url: server.url,
    adminKey: server.adminKey,
    output: server.output,
    stop: async () => {
      await server.kill();
      if (!variables.SWITCHBOARD_DATA_DIR) await removeFolder(server.dataDir);
    },
  };
}
