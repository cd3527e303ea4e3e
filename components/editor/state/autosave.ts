import { ApiError, type ActionError } from "@/components/api";
import { messageOf } from "@/lib/core/errors";
import type { WorkflowView } from "@/lib/projects/views";
import { sameJson } from "../document/values";
import { fingerprint, type Backup } from "./backup";
import type { DraftServer } from "./draft-server";
import { isUnsaved, type EditorStore } from "./store";
import { currentTexts } from "./unfinished";

const PAUSE_MS = 500;
const SHORT_PAUSE_MS = 150;
/** Somebody who never pauses is saved this often. */
const LONGEST_WAIT_MS = 5000;
const RETRY_MS = [1000, 2000, 5000, 10_000];
/** It doubles with each failure in a row, so that a slow line gets a large draft through. */
const TIMEOUT_MS = 10_000;
const MOST_DOUBLINGS = 4;

/** Keeps the server's draft up with the store's, one request at a time. */
export class Autosave {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private waitingSince: number | null = null;
  private inFlight: Promise<boolean> | null = null;
  private editsToCome: Promise<unknown> = Promise.resolve();
  private unanswered = new Set<string>();
  private failures = 0;
  private isWatching = false;

  constructor(
    private readonly store: EditorStore,
    private readonly server: DraftServer,
    private readonly backup: Backup,
  ) {}

  /** Saves after each edit, until the returned function is called. That saves one last time. */
  watch(): () => void {
    this.isWatching = true;
    const unsubscribe = this.store.subscribe((state, previous) => {
      if (state.draft !== previous.draft) this.saveSoon();
      else if (state.unfinished !== previous.unfinished || state.unapplied !== previous.unapplied)
        this.saveSoon();
    });
    return () => {
      unsubscribe();
      this.isWatching = false;
      this.keepInBrowser();
      void this.flush();
    };
  }

  /** Brings back work that an earlier visit could not save. True if there was any. */
  restore(): boolean {
    const { draft, workflow, replaceDraft } = this.store.getState();
    const work = this.backup.inherit();
    if (!work) return false;
    const { unfinished = [], unapplied = null } = work;
    this.store.setState({ unfinished, unapplied });
    if (!work.draft || sameJson(work.draft, draft)) return false;
    this.unanswered = new Set(work.unanswered);
    // Under its old revision, so that the server refuses it if somebody else has saved since.
    this.store.setState({ workflow: { ...workflow, revision: work.revision }, savedDraft: null });
    replaceDraft(work.draft);
    this.keepInBrowser();
    return true;
  }

  /** Saves the last edit after a shorter pause: the builder is waiting to hear its problems. */
  hurry(): void {
    this.saveSoon(SHORT_PAUSE_MS);
  }

  /** Makes `flush` wait for an edit that is on its way. */
  expect(edit: Promise<unknown>): void {
    this.editsToCome = Promise.allSettled([this.editsToCome, edit]);
  }

  /** Saves now. True once the server holds all that was typed. */
  async flush(): Promise<boolean> {
    await this.editsToCome;
    while (this.inFlight || isUnsaved(this.store.getState())) {
      if (!(await this.save())) return false;
    }
    return true;
  }

  /** False when there is unsaved work and the browser would not keep it. */
  keepInBrowser(): boolean {
    const state = this.store.getState();
    const { draft, workflow, unapplied } = state;
    const unfinished = currentTexts(state);
    if (!isUnsaved(state) && unfinished.length === 0 && !unapplied) {
      this.backup.clear();
      return true;
    }
    return this.backup.write({
      draft: isUnsaved(state) ? draft : null,
      unfinished,
      unapplied,
      revision: workflow.revision,
      unanswered: [...this.unanswered],
    });
  }

  /** Catches up with what happened elsewhere, unless there is work here that it would replace. */
  async refresh(): Promise<void> {
    const before = this.store.getState().workflow;
    const latest = await this.load().catch((error: unknown) => {
      if (error instanceof ApiError && error.status === 404) this.store.setState({ isGone: true });
      return null;
    });
    const state = this.store.getState();
    if (!latest || this.inFlight || isUnsaved(state) || state.workflow !== before) return;
    const draft = latest.revision === before.revision ? state.draft : latest.draft;
    this.adopt({ ...latest, draft });
    if (draft !== state.draft) state.takeIn(draft);
  }

  /** The version that is not chosen stays one undo away. */
  resolveConflict(keep: "mine" | "theirs"): void {
    const { conflict, draft: mine, replaceDraft } = this.store.getState();
    if (!conflict) return;
    this.store.setState({ conflict: null, dialog: null });
    this.adopt(conflict);
    replaceDraft(conflict.draft);
    if (keep === "mine") replaceDraft(mine);
    this.keepInBrowser();
  }

  private adopt({ draft, ...workflow }: WorkflowView): void {
    this.unanswered.clear();
    this.store.setState({ workflow, savedDraft: draft, saveFailure: null, isGone: false });
  }

  private load(): Promise<WorkflowView> {
    return this.inTime((signal) => this.server.load(signal));
  }

  private async inTime<Value>(request: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    const patience = new AbortController();
    const timer = setTimeout(
      () => patience.abort(new Error("Switchboard did not answer in time.")),
      TIMEOUT_MS * 2 ** Math.min(this.failures, MOST_DOUBLINGS),
    );
    return request(patience.signal).finally(() => clearTimeout(timer));
  }

  private saveSoon(pause = PAUSE_MS): void {
    this.waitingSince ??= Date.now();
    this.saveAfter(Math.min(pause, this.waitingSince + LONGEST_WAIT_MS - Date.now()));
  }

  private saveAfter(delay: number): void {
    clearTimeout(this.timer);
    if (this.isWatching) this.timer = setTimeout(() => void this.save(), delay);
  }

  private save(): Promise<boolean> {
    if (this.inFlight) this.keepInBrowser();
    this.inFlight ??= this.send().finally(() => {
      this.inFlight = null;
    });
    return this.inFlight;
  }

  private async send(): Promise<boolean> {
    clearTimeout(this.timer);
    this.waitingSince = null;
    const state = this.store.getState();
    const { draft, workflow, conflict } = state;
    if (conflict || !isUnsaved(state)) {
      this.keepInBrowser();
      return !conflict;
    }
    const text = JSON.stringify(draft);
    this.unanswered.add(fingerprint(text));
    // Until it answers, the server may hold either draft.
    this.store.setState({ savedDraft: null });
    this.keepInBrowser();
    const result = await this.inTime((signal) => this.server.save(workflow.revision, text, signal));
    if (result.ok) this.adopt({ ...result.value, draft });
    const canGoOn = result.ok || (await this.recover(result.error));
    this.keepInBrowser();
    if (!canGoOn) return false;
    this.failures = 0;
    if (isUnsaved(this.store.getState())) this.saveSoon();
    return true;
  }

  private async recover({ code, message }: ActionError): Promise<boolean> {
    if (code === "not_found") this.store.setState({ isGone: true });
    if (code !== "stale_revision") return this.fail(message, code === "unreachable");
    let theirs: WorkflowView;
    try {
      theirs = await this.load();
    } catch (error) {
      return this.fail(messageOf(error), true);
    }
    if (this.unanswered.has(fingerprint(JSON.stringify(theirs.draft)))) {
      // It is a save of our own whose answer was lost.
      this.adopt(theirs);
      return true;
    }
    this.store.setState({ conflict: theirs, dialog: "conflict", saveFailure: null });
    return false;
  }

  private fail(message: string, retrying: boolean): false {
    this.store.setState({ saveFailure: { message, retrying } });
    if (retrying) this.saveAfter(RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)] ?? 0);
    return false;
  }
}
