/** Where to look, for the errors whose message alone does not say. */
export const ERROR_ADVICE: Record<string, string> = {
  budget_exceeded:
    "A budget covers a run with all its children. Usage, in the run's own details, shows which steps spent it.",
  not_recorded:
    "This call was not made. In the Replay dialog, that option is Outside calls: Live. It repeats the other calls too.",
  not_stubbed: "This was not done. A test's stubs are in the editor, under Tests.",
  spending_cap: "An admin sets monthly caps under Settings → Spending.",
  tool_call_as_text:
    "The Transcript has the replies. A local server needs a chat template with tool calls for this model.",
  invalid_output:
    "The model was asked twice. The Transcript has the schema and both replies: describe the fields more plainly, or choose a stronger model.",
};
