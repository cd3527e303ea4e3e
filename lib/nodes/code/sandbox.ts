import { getRandomValues } from "node:crypto";
import { Scope, type QuickJSContext, type QuickJSHandle } from "quickjs-emscripten-core";
import { messageOf } from "@/lib/core/errors";
import { quoteLongNumbers } from "@/lib/core/json-text";
import { MEGABYTE } from "@/lib/core/limits";
import { CODE_FILE, failureOfThrown, invalidReturn } from "./failures";
import { newInstance, type Instance } from "./instance";
import { INTL_PRELUDE, openIntl } from "./intl";
import { pastCodeLimit, type CodeJob, type CodeOutcome, type ConsoleLine } from "./messages";
import { PRELUDE } from "./prelude";
import { askHost, WEB_NAMES, WEB_PRELUDE } from "./web";

const STACK_BYTES = MEGABYTE;

export interface SandboxHost {
  /** False once it wants no more. */
  print(line: ConsoleLine): boolean;
  /** Called often while the code runs. */
  isTimeUp(): boolean;
}

interface Sandbox {
  context: QuickJSContext;
  handles: Scope;
  job: CodeJob;
  host: SandboxHost;
}

/** Left by a job that ended cleanly. Any other job's instance is dropped whole, with nothing freed. */
let spare: Instance | undefined;

/** Each job gets a QuickJS runtime of its own, so no job sees what another did. */
export async function runInSandbox(job: CodeJob, host: SandboxHost): Promise<CodeOutcome> {
  const instance = spare?.owner === job.owner ? spare : await newInstance(job.owner);
  spare = undefined;
  const handles = new Scope();
  const runtime = handles.manage(instance.quickJs.newRuntime());
  runtime.setMaxStackSize(STACK_BYTES);
  runtime.setInterruptHandler(() => host.isTimeUp());
  let outcome: CodeOutcome;
  try {
    outcome = evaluate({ context: handles.manage(runtime.newContext()), handles, job, host });
  } catch (error) {
    // The thread's own stack can run out first, in a part of QuickJS that does not count its depth.
    const name = error instanceof RangeError ? "InternalError" : "Error";
    outcome = failureOfThrown({ name, message: messageOf(error) });
  }
  if ("error" in outcome) {
    if (instance.memory.isExhausted) return pastCodeLimit("code_memory", outcome.error.line);
    return host.isTimeUp() ? pastCodeLimit("code_timeout") : outcome;
  }
  if (!instance.memory.hasGrown && !runtime.hasPendingJob() && release(handles)) spare = instance;
  return outcome;
}

/** QuickJS aborts if it finds that it leaked something, which is no fault of the job's. */
function release(handles: Scope): boolean {
  try {
    handles.dispose();
    return true;
  } catch {
    return false;
  }
}

function evaluate(sandbox: Sandbox): CodeOutcome {
  const { context, handles, job, host } = sandbox;
  const failed = (thrown: QuickJSHandle): CodeOutcome => failureOfThrown(context.dump(thrown));
  const run = prepare(sandbox);
  // The code starts on the first line, so that QuickJS counts lines as the builder does.
  const source = `(async function () {${job.code}\n})`;
  const body = handles.manage(context.evalCode(source, CODE_FILE, { type: "global" }));
  if (body.error) return failed(body.error);
  const promise = handles.manage(context.callFunction(run, context.undefined, body.value));
  if (promise.error) return failed(promise.error);
  for (;;) {
    const state = context.getPromiseState(promise.value);
    if (state.type === "rejected") return failed(state.error);
    if (state.type === "fulfilled") return returned(context, handles.manage(state.value));
    if (host.isTimeUp()) return pastCodeLimit("code_timeout");
    if (!context.runtime.hasPendingJob()) {
      const message = "The code awaits a promise that nothing will ever settle.";
      return { error: { code: "code_error", message, line: null } };
    }
    const { error } = context.runtime.executePendingJobs(100);
    if (error) return failed(error);
  }
}

function prepare({ context, handles, job: { code, globals }, host }: Sandbox): QuickJSHandle {
  const read = context.newFunction("read", (name) =>
    context.newString(globals[context.getString(name) as keyof typeof globals]),
  );
  const print = context.newFunction("print", (level, json) => {
    const text = String(JSON.parse(context.getString(json)));
    const line = { level: context.getString(level) as ConsoleLine["level"], text };
    return host.print(line) ? context.true : context.false;
  });
  const quote = context.newFunction("quote", (handle) => {
    const json = context.getString(handle);
    const quoted = quoteLongNumbers(json);
    return quoted === json ? context.false : context.newString(quoted);
  });
  const seed = [...getRandomValues(new Int32Array(4))].map((it) => context.newNumber(it));
  const install = (source: string, values: QuickJSHandle[]): QuickJSHandle => {
    const given = values.map((handle) => handles.manage(handle));
    const prelude = handles.manage(context.evalCode(source, "prelude.js", { type: "global" }));
    return handles
      .manage(context.callFunction(prelude.unwrap(), context.undefined, given))
      .unwrap();
  };
  // Compiling it takes about as long as a small job does.
  if (/Intl|[Ll]ocale/.test(code)) install(INTL_PRELUDE, [intlFunction(context)]);
  if (WEB_NAMES.test(code)) install(WEB_PRELUDE, [webFunction(context)]);
  return install(PRELUDE, [read, print, quote, ...seed]);
}

function intlFunction(context: QuickJSContext): QuickJSHandle {
  const ask = openIntl();
  return context.newFunction("intl", (spec, call) =>
    context.newString(ask(context.getString(spec), context.getString(call))),
  );
}

function webFunction(context: QuickJSContext): QuickJSHandle {
  return context.newFunction("web", (call) => context.newString(askHost(context.getString(call))));
}

function returned(context: QuickJSContext, value: QuickJSHandle): CodeOutcome {
  if (context.typeof(value) === "string") return { json: context.getString(value) };
  const { fault } = (context.dump(value) ?? {}) as { fault?: unknown };
  return invalidReturn(typeof fault === "string" ? fault : undefined);
}
