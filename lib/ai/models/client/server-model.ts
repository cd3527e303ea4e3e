import { setTimeout as sleep } from "node:timers/promises";
import { StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { Model, ModelReply, ModelRequest } from "@/lib/core/model";
import { DEFAULT_IDLE_TIMEOUT_SECONDS } from "@/lib/projects/connection-schema";
import type { ConnectionState } from "@/lib/projects/stored-connection";
import { safeQuote } from "../safe-quote";
import { adaptationFor, LASTING_ADAPTATIONS, type Adaptation } from "../protocol/adaptations";
import { attempt } from "./attempt";
import { ModelFailure } from "../protocol/failure";
import { refusesImages } from "../protocol/images";
import { outputFormat, type OutputFormat } from "../protocol/output-format";
import { dialectOf, requestBody } from "./request-body";
import { toReply } from "./to-reply";
import { createTransport, type Transport } from "./transport";

export interface RetryPolicy {
  attempts: number;
  firstDelayMs: number;
  longestDelayMs: number;
}

export interface ServerModelOptions {
  retries?: Partial<RetryPolicy>;
  /** Hears of each refusal that is answered by asking in another way, in the server's words. */
  onAdapt?: (adaptation: Adaptation, refusal: string) => void;
}

const RETRY_POLICY: RetryPolicy = { attempts: 3, firstDelayMs: 500, longestDelayMs: 30_000 };
const LONGEST_DETAIL = 1000;
const LONGEST_EXCERPT = 500;

/** A model on a server that speaks one of OpenAI's two APIs. */
export class ServerModel implements Model {
  private readonly transport: Transport;
  private readonly policy: RetryPolicy;
  /** What this server has been seen to need of every request. */
  private readonly learnt = new Set<Adaptation>();

  constructor(
    private readonly name: string,
    private readonly connection: ConnectionState,
    private readonly options: ServerModelOptions = {},
  ) {
    this.policy = { ...RETRY_POLICY, ...options.retries };
    this.transport = createTransport(connection);
  }

  async complete(
    request: ModelRequest,
    { signal, onText }: Parameters<Model["complete"]>[1],
  ): Promise<ModelReply> {
    const { options } = this.connection;
    const idleSeconds = options.idle_timeout_seconds ?? DEFAULT_IDLE_TIMEOUT_SECONDS;
    const adaptations = new Set(this.learnt);
    let failures = 0;
    for (;;) {
      const format = outputFormat(request.output, options.structured_output, adaptations);
      const body = requestBody(request, options, { adaptations, format });
      let arrived = "";
      const assembler = dialectOf(options).assembler((text) => {
        onText?.(text, arrived.length);
        arrived += text;
      });
      try {
        const raw = await attempt((exchange) => this.transport(body, request.purpose, exchange), {
          signal,
          idleSeconds,
          assembler,
        });
        return toReply(raw, request.messages, options);
      } catch (failure) {
        if (!(failure instanceof ModelFailure)) throw failure;
        if (this.adapt(failure, body, format, adaptations)) continue;
        failures += 1;
        if (refusesImages(failure, request)) throw this.explainImages(failure);
        if (!failure.facts.retry || failures >= this.policy.attempts) {
          throw this.explain(failure, failures, arrived);
        }
        if (arrived) onText?.("", 0);
        await this.pause(failure, failures, signal);
      }
    }
  }

  /** Whether the refusal named something that has now been changed. */
  private adapt(
    failure: ModelFailure,
    body: JsonObject,
    format: OutputFormat | null,
    adaptations: Set<Adaptation>,
  ): boolean {
    const { status } = failure.facts;
    // Some servers answer 500 to a schema that they cannot turn into a grammar.
    const isRefusal =
      status === 400 ||
      status === 422 ||
      (status === 500 && /schema|grammar/i.test(failure.detail));
    if (failure.code !== "model_error" || !isRefusal) return false;
    const adaptation = adaptationFor(failure.detail, body, format);
    if (!adaptation || adaptations.has(adaptation)) return false;
    adaptations.add(adaptation);
    this.options.onAdapt?.(adaptation, this.quote(failure.detail, LONGEST_DETAIL));
    if (LASTING_ADAPTATIONS.has(adaptation)) this.learnt.add(adaptation);
    return true;
  }

  private async pause(failure: ModelFailure, failures: number, signal: AbortSignal): Promise<void> {
    const backoff = this.policy.firstDelayMs * 2 ** (failures - 1) * (1 + Math.random() / 2);
    const wait = Math.min(failure.facts.retryAfterMs ?? backoff, this.policy.longestDelayMs);
    await sleep(wait, undefined, { signal }).catch(() => signal.throwIfAborted());
  }

  private explain(failure: ModelFailure, attempts: number, arrived: string): StepError {
    const { status } = failure.facts;
    const notes = [status && `HTTP ${status}`, attempts > 1 && `${attempts} attempts`];
    const note = notes.filter(Boolean).join(", ");
    const lead = `The model of "${this.name}" ${failure.message}${note && ` (${note})`}.`;
    // A refusal's detail is the text that arrived.
    const said = failure.code === "model_refused" ? "" : this.quote(arrived, LONGEST_EXCERPT);
    const parts = [
      lead,
      this.quote(failure.detail, LONGEST_DETAIL),
      said && `It had said: “${said}”`,
    ];
    return new StepError(failure.code, parts.filter(Boolean).join(" "));
  }

  private explainImages({ detail }: ModelFailure): StepError {
    return new StepError(
      "images_refused",
      `The model of "${this.name}" does not take the attached images. Choose a model that reads images, ` +
        `or ask without them, in a new conversation if this is one. It said: ${this.quote(detail, LONGEST_DETAIL)}`,
    );
  }

  private quote(text: string, length: number): string {
    return safeQuote(text, this.connection.secrets, length);
  }
}
