import { type SkipReason } from "@/lib/ai/capabilities/discovery";

/** What to do, for each reason, so that the next run is offered the workflow. */
export const SKIP_ADVICE: Record<SkipReason, string> = {
  "this workflow": "Nothing to do: an agent never calls its own workflow.",
  "not published": "Publish it, and the next run can call it.",
  "not in this node's tags":
    "Give it one of the node's tags and publish it, or add its tag to the node.",
  "disabled on this node": "Switch it on under Capabilities, in this node's panel in the editor.",
  "not offered to agents": "Open it to agents in its access settings, and publish it again.",
  "not open to this user":
    "It is kept to some groups, and the run's user was in none of them. An admin sets groups under Members.",
  "contains a human task":
    "Let this node wait for people, under Capabilities, or move the part that needs no person to a workflow of its own.",
  "contains an orchestrator":
    "One Super Agent never calls another. Publish the part that you need as a workflow of its own.",
  "already in the call chain": "Nothing to do: it led to this run, and calling it would be a loop.",
  "invalid snapshot": "Its published version no longer validates. Mend it, and publish it again.",
  "capabilities disabled": "Raise this node's limit on capability calls above 0.",
  "over capability cap":
    "Others matched this request better, and the model did not find it by searching. Give it examples like this request.",
};
