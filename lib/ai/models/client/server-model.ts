import { setTimeout as sleep } from "node:timers/promises";
import { StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { Model, ModelReply, ModelRequest } from "@/lib/core/model";
import { DEFAULT_IDLE_TIMEOUT_SECONDS } from "@/lib/projects/connection-schema";
import type { ConnectionState } from "@/lib/projects/stored-connection";
import { adaptationsFor, LASTING_ADAPTATIONS, type Adaptation } from "../protocol/adaptations";
import type { RawReply } from "../protocol/dialect";
import { ModelError, ModelFailure } from "../protocol/failure";
import { refusesImages } from "../protocol/images";
import { outputFormat, type OutputFormat } from "../protocol/output-format";
import { safeQuote } from "../safe-quote";
import { attempt } from "./attempt";
import { listModels, nameModels } from "./list-models";
import { dialectOf, requestBody } from "./request-body";
import { Retries, RETRY_POLICY, type RetryPolicy } from "./retries";
import { toReply } from "./to-reply";
import { createTransport, type Transport } from "./transport";

/** Makes one attempt, once the connection's limits allow it. */
export type Pace = (send: () => Promise<RawReply>, signal: AbortSignal) => Promise<RawReply>;

export interface ServerModelOptions {
  retries?: Partial<RetryPolicy>;
  pace?: Pace;
  /** Hears of each refusal that is answered by asking in another way, in the server's words. */
  onAdapt?: (adaptation: Adaptation, refusal: string) => void;
}

const LONGEST_DETAIL = 1000;
const LONGEST_EXCERPT = 500;
const AT_ONCE: Pace = (send) => send();

/** A model on a server, whichever API that speaks. */
export class ServerModel implements Model {
  private readonly transport: Transport;
  /** What this server has been seen to need of every request. */
  private readonly learnt = new Set<Adaptation>();

  constructor(
    private readonly name: string,
    private readonly connection: ConnectionState,
    private readonly options: ServerModelOptions = {},
  ) {
    this.transport = createTransport(connection);
  }

  async complete(
    request: ModelRequest,
    { signal, onText }: Parameters<Model["complete"]>[1],
  ): Promise<ModelReply> {
    const { options } = this.connection;
    const { pace = AT_ONCE } = this.options;
    const idleSeconds = options.idle_timeout_seconds ?? DEFAULT_IDLE_TIMEOUT_SECONDS;
    const adaptations = new Set(this.learnt);
    const retries = new Retries({ ...RETRY_POLICY, ...this.options.retries });
    for (;;) {
      const format = outputFormat(request.output, options.structured_output, adaptations);
      const body = requestBody(request, options, { adaptations, format });
      let arrived = "";
      const assembler = dialectOf(options).assembler((text) => {
        onText?.(text, arrived.length);
        arrived += text;
      });
      const post = (exchange: AbortSignal): Promise<Response> =>
        this.transport(body, request.purpose, exchange);
      try {
        const raw = await pace(() => attempt(post, { signal, idleSeconds, assembler }), signal);
        return toReply(raw, request.messages, options);
      } catch (failure) {
        if (!(failure instanceof ModelFailure)) throw failure;
        if (this.adapt(failure, body, format, adaptations)) continue;
        if (refusesImages(failure, request)) throw this.explainImages(failure);
        const delay = retries.delayAfter(failure);
        if (delay === null) throw await this.explain(failure, retries.failures, arrived, signal);
        if (arrived) onText?.("", 0);
        await sleep(delay, undefined, { signal }).catch(() => signal.throwIfAborted());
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
    const adaptation = adaptationsFor(failure.detail, body, format).find(
      (candidate) => !adaptations.has(candidate),
    );
    if (!adaptation) return false;
    adaptations.add(adaptation);
    this.options.onAdapt?.(adaptation, this.quote(failure.detail, LONGEST_DETAIL));
    if (LASTING_ADAPTATIONS.has(adaptation)) this.learnt.add(adaptation);
    return true;
  }

  private async explain(
    failure: ModelFailure,
    attempts: number,
    arrived: string,
    signal: AbortSignal,
  ): Promise<ModelError> {
    const { status, retryAfterMs, unknownModel } = failure.facts;
    const notes = [
      status && `HTTP ${status}`,
      attempts > 1 && `${attempts} attempts`,
      retryAfterMs && `asked to wait ${Math.ceil(retryAfterMs / 1000)} s`,
    ];
    const note = notes.filter(Boolean).join(", ");
    const lead = `The model of "${this.name}" ${failure.message}${note && ` (${note})`}.`;
    // A refusal's detail is the text that arrived.
    const said = failure.code === "model_refused" ? "" : this.quote(arrived, LONGEST_EXCERPT);
    const detail = this.quote(failure.detail, LONGEST_DETAIL);
    const parts = [
      lead,
      unknownModel && !detail.endsWith(".") ? `${detail}.` : detail,
      said && `It had said: “${said}”`,
      unknownModel && (await this.knownModels(signal)),
    ];
    return new ModelError(failure, parts.filter(Boolean).join(" "));
  }

  private knownModels(signal: AbortSignal): Promise<string | void> {
    return listModels(this.connection, signal).then(
      (models) => nameModels(models, this.connection.options.model ?? ""),
      () => signal.throwIfAborted(),
    );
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
