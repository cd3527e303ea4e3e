import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import type { WorkflowView } from "@/lib/projects/views";
import { blankDocument } from "@/test/documents";
import { toElements } from "../canvas/flow-elements";
import { asDraft } from "../document/drawable";
import { setConfigKey, setDocumentKey } from "../document/edits";
import { Autosave } from "./autosave";
import { browserBackup } from "./backup";
import type { DraftServer } from "./draft-server";
import { createEditorStore, isUnsaved } from "./store";

const LATENCY = 100;

/** A server that keeps one draft by revision, behind a network that can lose either direction. */
class Server implements DraftServer {
  view = {
    revision: 1,
    draft: asDraft(blankDocument("First")),
    problems: [],
  } as unknown as WorkflowView;
  loses: "requests" | "answers" | null = null;
  hangs = false;
  requests = 0;
  open = 0;
  mostOpen = 0;

  load = async () => structuredClone(this.view);

  save: DraftServer["save"] = async (revision, text, signal) => {
    const lost = { ok: false, error: { code: "unreachable", message: "No answer." } } as const;
    this.requests++;
    if (this.hangs) return new Promise((resolve) => (signal.onabort = () => resolve(lost)));
    this.mostOpen = Math.max(this.mostOpen, ++this.open);
    await new Promise((resolve) => setTimeout(resolve, LATENCY));
    this.open--;
    if (this.loses === "requests") return lost;
    if (revision !== this.view.revision)
      return { ok: false, error: { code: "stale_revision", message: "" } };
    this.view = { ...this.view, revision: revision + 1, draft: JSON.parse(text) };
    return this.loses === "answers" ? lost : { ok: true, value: this.view };
  };
}

let server: Server;
let stored: Map<string, string>;

const storage = {
  get length() {
    return stored.size;
  },
  key: (index: number) => [...stored.keys()][index] ?? null,
  getItem: (key: string) => stored.get(key) ?? null,
  setItem: (key: string, value: string) => void stored.set(key, value),
  removeItem: (key: string) => void stored.delete(key),
} as Storage;

function openTab() {
  const store = createEditorStore(structuredClone(server.view));
  const autosave = new Autosave(
    store,
    server,
    browserBackup("workflow", () => storage),
  );
  autosave.watch();
  autosave.restore();
  const rename = (name: string) => store.getState().edit(setDocumentKey("name", name), "name");
  return { autosave, rename, store, state: store.getState };
}

const wait = (milliseconds = 30_000) => vi.advanceTimersByTimeAsync(milliseconds);

/** The page is gone, with all that it had planned. */
function closeTab(tab: ReturnType<typeof openTab>) {
  tab.autosave.keepInBrowser();
  vi.clearAllTimers();
}

beforeEach(() => {
  vi.useFakeTimers();
  server = new Server();
  stored = new Map();
});

afterEach(() => void vi.useRealTimers());

describe("saving", () => {
  it("sends nothing for a workflow that was only opened", async () => {
    expect(await openTab().autosave.flush()).toBe(true);
    await wait();
    expect(server.requests).toBe(0);
  });

  it("sends a burst of typing once, and leaves nothing in the browser", async () => {
    const tab = openTab();
    for (const name of ["a", "ab", "abc"]) {
      tab.rename(name);
      await wait(100);
    }
    await wait();
    expect([server.requests, server.view.draft.name, stored.size]).toEqual([1, "abc", 0]);
  });

  it("saves somebody who never pauses", async () => {
    const tab = openTab();
    for (let count = 0; count < 60; count++) {
      tab.rename(`name ${count}`);
      await wait(100);
    }
    expect(server.view.revision).toBe(2);
  });

  it("flushes what was typed during a save, one request at a time", async () => {
    const tab = openTab();
    tab.rename("one");
    void tab.autosave.flush();
    await wait(LATENCY / 2);
    tab.rename("two");
    const nameOnceFlushed = tab.autosave.flush().then(() => server.view.draft.name);
    await wait();
    expect([await nameOnceFlushed, server.mostOpen]).toEqual(["two", 1]);
  });

  it.each(["requests", "answers"] as const)(
    "retries, with no conflict, after lost %s",
    async (loses) => {
      const tab = openTab();
      server.loses = loses;
      tab.rename("one");
      await wait(700);
      expect(tab.state().saveFailure).toMatchObject({ retrying: true });
      tab.rename("two");
      server.loses = null;
      await wait();
      expect(server.view.draft.name).toBe("two");
      expect(tab.state()).toMatchObject({ saveFailure: null, conflict: null });
      expect(isUnsaved(tab.state())).toBe(false);
    },
  );
});

describe("a save that hangs", () => {
  it("leaves later edits a backup, and is given up and tried again", async () => {
    const tab = openTab();
    server.hangs = true;
    tab.rename("Sent");
    await wait(1000);
    server.hangs = false;
    tab.rename("Typed later");
    await wait(1000);
    expect([...stored.values()].join()).toContain("Typed later");
    await wait();
    expect([server.view.draft.name, stored.size]).toEqual(["Typed later", 0]);
  });
});

describe("undo after another tab's work was taken in", () => {
  it("takes back only one's own edits", async () => {
    const mine = openTab();
    mine.rename("Mine");
    await wait();
    const other = openTab();
    other.state().edit((it) => ({ ...it, nodes: [...it.nodes, { id: "added", type: "set" }] }));
    await wait();
    await mine.autosave.refresh();
    mine.state().travel("undo");
    mine.state().travel("undo");
    await wait();
    expect(server.view.draft).toMatchObject({ name: "First", nodes: [{}, {}, { id: "added" }] });
    mine.state().travel("redo");
    expect(mine.state().draft).toMatchObject({ name: "Mine", nodes: [{}, {}, { id: "added" }] });
  });

  it("keeps a node of one's own that the other has connected since", async () => {
    const mine = openTab();
    mine.state().edit((it) => ({ ...it, nodes: [...it.nodes, { id: "new", type: "set" }] }));
    await wait();
    const edge = { source: "start", target: "new" };
    openTab()
      .state()
      .edit((it) => ({ ...it, edges: [...it.edges!, edge] }));
    await wait();
    await mine.autosave.refresh();
    mine.state().travel("undo");
    expect(mine.state().draft).toEqual(server.view.draft);
  });
});

describe("a stale tab", () => {
  async function collide() {
    const [first, second] = [openTab(), openTab()];
    first.rename("Theirs");
    await wait();
    second.rename("Mine");
    await wait();
    return second;
  }

  it("overwrites nothing until the builder chooses", async () => {
    const tab = await collide();
    expect(await tab.autosave.flush()).toBe(false);
    expect([server.view.draft.name, tab.state().draft.name]).toEqual(["Theirs", "Mine"]);
  });

  it.each([
    ["mine", "Mine", "Theirs"],
    ["theirs", "Theirs", "Mine"],
  ] as const)("keeps %s, with the other one undo away", async (keep, kept, other) => {
    const tab = await collide();
    tab.autosave.resolveConflict(keep);
    await wait();
    expect(server.view.draft.name).toBe(kept);
    tab.state().travel("undo");
    await wait();
    expect(server.view.draft.name).toBe(other);
  });

  it("catches up by itself when it has no work of its own", async () => {
    const [first, second] = [openTab(), openTab()];
    first.rename("Theirs");
    await wait();
    await second.autosave.refresh();
    await wait();
    expect([second.state().draft.name, server.requests]).toEqual(["Theirs", 1]);
  });
});

describe("work left in the browser", () => {
  it("is restored and saved by the next visit", async () => {
    const tab = openTab();
    tab.rename("Unsaved");
    closeTab(tab);
    openTab();
    await wait();
    expect([server.view.draft.name, stored.size]).toEqual(["Unsaved", 0]);
  });

  it("is no conflict with its own last save, whose answer it never saw", async () => {
    const tab = openTab();
    server.loses = "answers";
    tab.rename("Sent");
    await wait(700);
    tab.rename("Sent, and more");
    closeTab(tab);
    server.loses = null;
    openTab();
    await wait();
    expect(server.view.draft.name).toBe("Sent, and more");
  });

  it("is a conflict with what somebody else saved since", async () => {
    const [tab, other] = [openTab(), openTab()];
    tab.rename("Mine");
    closeTab(tab);
    other.rename("Theirs");
    await wait();
    const next = openTab();
    await wait();
    expect([next.state().draft.name, next.state().conflict?.draft.name]).toEqual([
      "Mine",
      "Theirs",
    ]);
  });

  it("includes text that is no value yet, although the draft is saved", () => {
    const tab = openTab();
    const unapplied = { format: "yaml", text: "name: [", over: tab.state().draft } as const;
    tab.store.setState({ unapplied });
    closeTab(tab);
    expect(openTab().state().unapplied).toEqual(unapplied);
  });

  it("is reported as at risk when the browser refuses to keep it", () => {
    const refusing = browserBackup("workflow", () => {
      throw new Error("No storage.");
    });
    expect(refusing.write({ draft: {}, revision: 1, unanswered: [] })).toBe(false);
  });
});

describe("the store", () => {
  it("undoes a burst of typing as one, and a later one apart", async () => {
    const tab = openTab();
    tab.rename("a");
    tab.rename("ab");
    await wait();
    tab.rename("abc");
    const names = (["undo", "undo", "undo", "redo"] as const).map((direction) => {
      tab.state().travel(direction);
      return tab.state().draft.name;
    });
    expect(names).toEqual(["ab", "First", "First", "ab"]);
  });

  it("gives the canvas nothing new for a keystroke in the panel", () => {
    const { state } = openTab();
    const [elements, layout] = [toElements(state()), state().layout];
    state().edit(setConfigKey("end", "output", "typed"));
    expect(toElements(state(), elements)).toBe(elements);
    expect(state().layout).toBe(layout);
  });
});
