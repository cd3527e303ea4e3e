import type { Browser, BrowserContext, Page } from "@playwright/test";
import pg from "pg";
import { createFirstAccount } from "@/e2e/session";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { startServer, temporaryFolder } from "@/test/process";
import { apiOf, type Post } from "../workloads";

export const LONGEST_WORKFLOW = 5000;

/** A browser that is signed in to a product. */
export interface Visitor {
  /** Uses a new tab, whose cache holds what the earlier ones fetched. */
  again<Result>(use: (page: Page) => Promise<Result>): Promise<Result>;
  /** Uses a new profile, which has nothing but the cookies. */
  afresh<Result>(use: (page: Page) => Promise<Result>): Promise<Result>;
}

/** The production build on a database of its own, with an empty project. */
export interface Site extends Visitor {
  projectId: string;
  /** The address of the project's pages. */
  home: string;
  post: Post;
  get<Reply>(path: string): Promise<Reply>;
  database: pg.Pool;
  close(): Promise<void>;
}

export function newProfile(browser: Browser): Promise<BrowserContext> {
  return browser.newContext({ viewport: { width: 1280, height: 800 } });
}

export function visitorOf(browser: Browser, signedIn: BrowserContext): Visitor {
  return {
    again: async (use) => {
      const page = await signedIn.newPage();
      return use(page).finally(() => page.close());
    },
    afresh: async (use) => {
      const profile = await newProfile(browser);
      await profile.addCookies(await signedIn.cookies());
      return use(await profile.newPage()).finally(() => profile.close());
    },
  };
}

export async function openSite(browser: Browser): Promise<Site> {
  const postgres = await openLocalPostgres(temporaryFolder());
  const server = await startServer(
    { DATABASE_URL: postgres.url, SWITCHBOARD_MAX_DOCUMENT_NODES: String(LONGEST_WORKFLOW) },
    { pages: true },
  );
  const database = new pg.Pool({ connectionString: postgres.url });
  const profile = await newProfile(browser);
  const visitor = visitorOf(browser, profile);
  await visitor.again((page) => createFirstAccount(page, server.url));
  const post = apiOf(server.url, server.adminKey);
  const project = await post("/projects", { name: "Benchmark" });
  return {
    ...visitor,
    projectId: project.id,
    home: `${server.url}/projects/${project.id}`,
    post,
    get: async <Reply>(path: string) => {
      const headers = { authorization: `Bearer ${server.adminKey}` };
      const reply = await fetch(`${server.url}/api/v1${path}`, { headers });
      if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
      return (await reply.json()) as Reply;
    },
    database,
    close: async () => {
      await Promise.all([profile.close(), database.end(), server.kill()]);
      await postgres.close();
    },
  };
}
