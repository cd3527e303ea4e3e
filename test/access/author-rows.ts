import { action, belowAdmin, route, type Row } from "./row";

const request = { request: "Say hello." };
const toolCall = {
  ...{ jsonrpc: "2.0", id: 1, method: "tools/call" },
  params: { name: "edit_draft", arguments: { workflow: "{draft}", description: "Edited." } },
};

export const authorRows: Row[] = [
  route("GET /workflows/{workflow}/proposal", "builder"),
  route("POST /projects/{project}/author/mcp", "builder", { body: toolCall, shows: "saved" }),
  action("proposeChangeAction", "builder", ["{draft}", request]),
  action("proposeFixAction", "builder", ["{ownFailedRun}", request]),
  action(
    "proposeForGapAction",
    "builder",
    ["{project}", "{othersGap}", { ...request, name: "{fresh}" }],
    { except: belowAdmin(403) },
  ),
  action("closeProposalAction", "builder", ["{workflow}", "{ownProposal}"]),
];
