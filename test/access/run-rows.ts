// Runs, what happened inside them, and their tasks.
import { line } from "../documents";
import {
  action,
  belowAdmin,
  members,
  OTHERS,
  OTHERS_SHAPE,
  OTHERS_VALUES,
  route,
  type Row,
} from "./row";

const input = { message: "hi" };
const asDraft = { body: { input, draft: true }, except: members(403) };
const asAnn = {
  body: { input, user_id: "ann" },
  except: { "member key": 403, "builder key": 403, "admin key": 403 },
};
/** Even an admin, who may read it, cannot hand it to a run of somebody else. */
const withOthersFile = {
  body: { input, attachments: ["{othersFile}"] },
  except: { ...belowAdmin(422), admin: 422, "admin key": 422 },
};
const ownRuns = { shows: "{ownRun}", showsBuilders: "{othersRun}" };
const toAdmins = { assignee: "admin" };
const approved = { decision: "approved" };

/** A caller's own run, and another member's. */
function ofRun(path: string, access: Row["access"], others = OTHERS_SHAPE): Row[] {
  const request = (whose: string): string =>
    `GET /executions/{${whose}Run}${path.replace("{step}", `{${whose}Step}`)}`;
  return [route(request("own"), access), route(request("others"), access, others)];
}

export const runRows: Row[] = [
  route("POST /workflows/{workflow}/executions", "member", { body: { input } }),
  route("POST /workflows/{workflow}/executions", "member", asDraft),
  route("POST /workflows/{workflow}/executions", "member", asAnn),
  route("POST /workflows/{workflow}/executions", "member", withOthersFile),
  route("POST /projects/{project}/executions", "builder", { body: { document: line("A"), input } }),
  route("POST /executions/{ownWaitingRun}/cancel", "member"),
  route("POST /executions/{othersWaitingRun}/cancel", "member", OTHERS_VALUES),
  action("startRunAction", "member", ["{workflow}", input]),
  action("startTestRun", "builder", ["{workflow}", input, {}]),
  action("stopRunAction", "member", ["{ownWaitingRun}"]),
  action("stopRunAction", "member", ["{othersWaitingRun}"], OTHERS_VALUES),

  route("GET /projects/{project}/executions?limit=200", "member", ownRuns),
  route("GET /workflows/{loop}/executions", "member", ownRuns),
  route("GET /projects/{project}/execution-users", "admin"),
  route("GET /projects/{project}/overview", "member"),
  route("GET /executions/{externalRun}", "member", { except: { member: 404, "member key": 404 } }),
  ...ofRun("", "member"),
  ...ofRun("/events", "member"),
  ...ofRun("/trace", "member"),
  ...ofRun("/values", "member", OTHERS_VALUES),
  ...ofRun("/trace/matches?q=each", "builder", OTHERS_VALUES),
  ...ofRun("/digests", "builder", OTHERS_VALUES),
  ...ofRun("/artifacts", "builder", OTHERS_VALUES),
  ...ofRun("/snapshot", "builder"),
  ...ofRun("/steps/{step}", "builder"),
  ...ofRun("/steps/{step}/spans", "builder"),
  ...ofRun("/steps/{step}/values", "builder", OTHERS_VALUES),
  ...ofRun("/steps/{step}/items", "builder"),

  route("POST /api/callbacks/{callback}", "public", { body: {} }),
  route("GET /projects/{project}/tasks", "member", {
    shows: "{ownOpenTask}",
    showsAdmins: "{othersOpenTask}",
  }),
  route("GET /tasks/{ownOpenTask}", "member"),
  route("GET /tasks/{othersOpenTask}", "member", OTHERS),
  route("POST /tasks/{ownTask}/complete", "member", { body: approved }),
  route("POST /tasks/{othersTask}/complete", "member", { body: approved, ...OTHERS }),
  route("POST /tasks/{ownTask}/reassign", "member", { body: toAdmins }),
  route("POST /tasks/{othersTask}/reassign", "member", { body: toAdmins, ...OTHERS }),
  action("reassignTaskAction", "member", ["{ownTask}", "admin"]),
  action("reassignTaskAction", "member", ["{othersTask}", "admin"], OTHERS),
  action("completeTaskAction", "member", ["{ownTask}", approved]),
  action("completeTaskAction", "member", ["{othersTask}", approved], OTHERS),
];
