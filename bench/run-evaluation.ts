import { setTimeout as sleep } from "node:timers/promises";
import type { EvaluationDetail, StartRequest } from "@/lib/features/evaluations/views";
import { apiOf, type Post } from "./workloads";

export interface Product {
  post: Post;
  get: (path: string) => Promise<unknown>;
}

const SLOWEST_POLL_MS = 250;

export function productAt(url: string, key: string): Product {
  const headers = { authorization: `Bearer ${key}` };
  return {
    post: apiOf(url, key),
    get: async (path) => (await fetch(`${url}/api/v1${path}`, { headers })).json(),
  };
}

export async function evaluationWhen(
  { get }: Product,
  id: string,
  isReached = ({ status }: EvaluationDetail): boolean => status !== "running",
): Promise<EvaluationDetail> {
  for (let pause = 20; ; pause = Math.min(2 * pause, SLOWEST_POLL_MS)) {
    const evaluation = (await get(`/evaluations/${id}`)) as EvaluationDetail;
    if (isReached(evaluation)) return evaluation;
    await sleep(pause);
  }
}

export async function runEvaluation(
  product: Product,
  setId: string,
  request: StartRequest = {},
): Promise<EvaluationDetail> {
  const { id } = await product.post(`/evaluation-sets/${setId}/evaluations`, request);
  return evaluationWhen(product, id);
}
