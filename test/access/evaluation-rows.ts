import { csvForm } from "../evaluations";
import { action, route, type Row } from "./row";

const named = { name: "{fresh}", workflow_id: "{workflow}" };
const cases = { cases: [{ question: "Any news?" }] };
const own = { execution_ids: ["{ownQuestion}"] };
const edit = { answer: "hi" };
const CSV = "question\nAny news?";

export const evaluationRows: Row[] = [
  route("GET /projects/{project}/evaluation-sets", "builder"),
  route("POST /projects/{project}/evaluation-sets", "builder", { body: named }),
  route("GET /evaluation-sets/{set}", "builder"),
  route("PATCH /evaluation-sets/{set}", "builder", { body: named }),
  route("DELETE /evaluation-sets/{set}", "builder"),
  route("GET /evaluation-sets/{set}/cases", "builder"),
  route("POST /evaluation-sets/{set}/cases", "builder", { body: cases }),
  route("POST /evaluation-sets/{set}/import", "builder", { body: csvForm(CSV) }),
  route("POST /evaluation-sets/{set}/from-runs", "builder", { body: own }),
  route("PATCH /evaluation-cases/{case}", "builder", { body: edit }),
  route("PATCH /evaluation-cases/{othersCase}", "builder", {
    body: edit,
    except: { builder: 404, "builder key": 404 },
  }),
  route("DELETE /evaluation-cases/{case}", "builder"),
  route("GET /evaluation-sets/{set}/evaluations", "builder"),
  route("POST /evaluation-sets/{idleSet}/evaluations", "builder", { body: {} }),
  route("GET /evaluations/{evaluation}", "builder"),
  route("GET /evaluations/{evaluation}/results", "builder"),
  route("GET /evaluations/{evaluation}/comparison?baseline={evaluation}", "builder"),
  route("POST /evaluations/{evaluation}/cancel", "builder"),
  route("DELETE /evaluations/{spareEvaluation}", "builder"),
  action("createSetAction", "builder", ["{project}", named]),
  action("updateSetAction", "builder", ["{set}", named]),
  action("deleteSetAction", "builder", ["{set}"]),
  action("addCasesAction", "builder", ["{set}", cases]),
  action("addRunsAction", "builder", ["{set}", own]),
  action("importCasesAction", "builder", ["{set}", CSV]),
  action("updateCaseAction", "builder", ["{case}", edit]),
  action("deleteCaseAction", "builder", ["{case}"]),
  action("startEvaluationAction", "builder", ["{idleSet}", {}]),
  action("cancelEvaluationAction", "builder", ["{evaluation}"]),
  action("deleteEvaluationAction", "builder", ["{spareEvaluation}"]),
];
