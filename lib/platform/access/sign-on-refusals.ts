// The sign-in page is handed a code and not words, so that a link cannot make it say anything else.
import { own } from "@/lib/core/json";

const ASK = "Whoever runs this instance will find the cause in its log.";

const REFUSALS = {
  provider_down: `Your sign-in provider did not answer as it should. Try again in a moment. ${ASK}`,
  failed: `Your sign-in provider did not confirm who you are. Try again. ${ASK}`,
  declined: "You cancelled the sign-in, or your provider does not let you use Switchboard.",
  expired: "That sign-in took too long, or was started in another tab or browser. Try again.",
  not_set_up: "This instance has no admin yet. Whoever started it must open the set-up link first.",
  email_unverified: `Your sign-in provider does not vouch for your email address. ${ASK}`,
  email_taken: `Your email address belongs to another account here. ${ASK}`,
  groups_withheld: `Your sign-in provider left out your groups, as it does when they are many. ${ASK}`,
};

export type RefusalCode = keyof typeof REFUSALS;

/** Its message is for the log. */
export class SignOnRefusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

export function describeRefusal(code: string): string {
  return own(REFUSALS, code) ?? REFUSALS.failed;
}
