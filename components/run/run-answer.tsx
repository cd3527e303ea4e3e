import type { ReactNode } from "react";
import { CitedAnswer } from "@/components/knowledge/cited-answer";
import { CopyButton } from "@/components/ui/copy-button";
import { JsonView } from "@/components/ui/json-view";
import { LONGEST_MARKDOWN } from "@/components/ui/markdown";
import type { Citation } from "@/lib/core/citation-views";
import { isJsonObject, type Json } from "@/lib/core/json";

const PLANNER_SIGNATURE = /\n_From the offline planner,.{0,500}_$/;

/** For a page that shows the offline planner's notice. */
export function withoutPlannerSignature(answer: string): string {
  return answer.replace(PLANNER_SIGNATURE, "");
}

/** Splits an output into the text meant for a reader, if it has any, and the data beside it. */
function splitOutput(output: Json): { text: string | null; data: Json | undefined } {
  const { response, ...rest } = isJsonObject(output) ? output : { response: output };
  const isText =
    typeof response === "string" && response.trim() !== "" && response.length <= LONGEST_MARKDOWN;
  if (!isText) return { text: null, data: output };
  return { text: response, data: Object.keys(rest).length > 0 ? rest : undefined };
}

interface RunAnswerProps {
  output: Json;
  input: Json;
  citations?: Citation[];
  /** The page shows the offline planner's notice, so the answer need not repeat it. */
  hasPlannerNotice: boolean;
}

export function RunAnswer({
  output,
  input,
  citations = [],
  hasPlannerNotice,
}: RunAnswerProps): ReactNode {
  const { text, data } = splitOutput(output);
  return (
    <>
      {text !== null && (
        <div className="flex items-start gap-2">
          <CitedAnswer citations={citations} className="min-w-0 flex-1 text-base" quoted={input}>
            {hasPlannerNotice ? withoutPlannerSignature(text) : text}
          </CitedAnswer>
          <CopyButton text={text} label="Copy the answer" className="-mt-0.5 -mr-1" />
        </div>
      )}
      {data !== undefined && <JsonView value={data} />}
    </>
  );
}
