import { isJsonObject, type JsonObject } from "@/lib/core/json";
import type { RawCall } from "../protocol/dialect";

interface OpenCall extends RawCall {
  index: number | null;
  scan: { depth: number; inString: boolean; escaped: boolean; closed: boolean };
  /** The call whose index, id and name it shares, and of which it may be a mere echo. */
  twin?: OpenCall;
}

/**
 * Joins the fragments of streamed tool calls. Neither `index` nor `id` can be relied on alone:
 * either may be missing, or the same for every call.
 */
export class CallAssembler {
  private readonly calls: OpenCall[] = [];
  private readonly latestByIndex = new Map<number, OpenCall>();
  private readonly latestById = new Map<string, OpenCall>();

  get count(): number {
    return this.calls.length;
  }

  /** `whole` is for a call of a reply that was not streamed. Returns the characters added. */
  add(delta: JsonObject, whole: boolean): number {
    const called = isJsonObject(delta.function) ? delta.function : {};
    const index = typeof delta.index === "number" ? delta.index : null;
    const id = typeof delta.id === "string" ? delta.id : "";
    const name = typeof called.name === "string" ? called.name : "";
    const given = called.arguments ?? "";
    const fragment = typeof given === "string" ? given : JSON.stringify(given);

    const current = whole ? undefined : this.find(index, id);
    const call = current && continues(current, id, name) ? current : this.open(index);
    if (call !== current && current?.name === name && (!id || id === current.id)) {
      call.twin = current;
    }
    call.id ||= id;
    call.name ||= name;
    call.arguments += fragment;
    if (id) this.latestById.set(id, call);
    if (delta.extra_content) call.extraContent = delta.extra_content;
    scan(call, fragment);
    return fragment.length + name.length;
  }

  finish(): RawCall[] {
    return this.calls.filter((call) => (call.name || call.arguments) && !isEcho(call));
  }

  private find(index: number | null, id: string): OpenCall | undefined {
    const byId = this.latestById.get(id);
    if (index === null) return byId ?? this.calls.at(-1);
    return byId?.index === index ? byId : this.latestByIndex.get(index);
  }

  private open(index: number | null): OpenCall {
    const start = { depth: 0, inString: false, escaped: false, closed: false };
    const call = { index, id: "", name: "", arguments: "", scan: start };
    this.calls.push(call);
    if (index !== null) this.latestByIndex.set(index, call);
    return call;
  }
}

/** Only a name can open a call. Some servers repeat it, so it must also be news. */
function continues(call: OpenCall, id: string, name: string): boolean {
  if (!name || !call.name) return true;
  if (name !== call.name || (id && call.id && id !== call.id)) return false;
  return !call.scan.closed;
}

function isEcho({ twin, id, arguments: text }: OpenCall): boolean {
  return twin !== undefined && (text.trim() === "" || (id !== "" && text === twin.arguments));
}

/** Notices when the arguments' outer brace closes, without reading any character twice. */
function scan({ scan: state }: OpenCall, fragment: string): void {
  for (const character of fragment) {
    if (state.escaped) state.escaped = false;
    else if (character === "\\") state.escaped = state.inString;
    else if (character === '"') state.inString = !state.inString;
    else if (state.inString) continue;
    else if (character === "{") state.depth += 1;
    else if (character === "}" && --state.depth === 0) state.closed = true;
  }
}
