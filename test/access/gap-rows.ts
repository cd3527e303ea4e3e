import { action, belowAdmin, OTHERS_VALUES, route, type Row } from "./row";

const body = { rating: "up" };
const question = "Where does the harpsichord go?";

export const gapRows: Row[] = [
  route("POST /executions/{ownRun}/feedback", "member", { body }),
  route("POST /executions/{othersRun}/feedback", "member", { body, ...OTHERS_VALUES }),
  route("POST /executions/{externalRun}/feedback", "member", {
    body,
    except: { ...OTHERS_VALUES.except, "acting key": "success" },
  }),
  route("DELETE /executions/{ownRun}/feedback", "member"),
  route("DELETE /executions/{othersRun}/feedback", "member", OTHERS_VALUES),
  action("rateRunAction", "member", ["{ownRun}", body]),
  route("GET /projects/{project}/gaps?status=all&execution_id={othersRun}", "builder"),
  route("GET /projects/{project}/gaps/{othersGap}", "builder", { showsAdmins: question }),
  route("PATCH /projects/{project}/gaps/{othersGap}", "builder", {
    body: { dismissed: false },
    except: belowAdmin(403),
  }),
  action("dismissGapAction", "builder", ["{project}", "{othersGap}", false], {
    except: belowAdmin(403),
  }),
];
