import { saveAsTest, testFromRun } from "@/lib/features/testing/from-run";
import { testWorkflow } from "@/lib/features/testing/test-workflow";
import {
  proposedTestSchema,
  saveAsTestSchema,
  savedTestSchema,
  testReportSchema,
  testRequestSchema,
} from "@/lib/features/testing/views";
import { route, type Route } from "../route";

export const testRoutes: Route[] = [
  route("POST /workflows/{id}/test", {
    id: "testWorkflow",
    summary: "Run the draft's tests, and those of the workflows that reach it",
    description:
      "The draft stands in for its published version. A test that fails is in the report, and is no error. `name` runs one of the draft's tests, and `callers: false` only the draft's.",
    access: "builder",
    body: testRequestSchema,
    reply: testReportSchema,
    handle: ({ actor, id, body, request }) =>
      testWorkflow(actor, id, body, { signal: request.signal }),
  }),
  route("GET /executions/{id}/as-test", {
    id: "getExecutionAsTest",
    summary: "Read a finished run as a test, with its results as the stubs",
    access: "builder",
    reply: proposedTestSchema,
    handle: ({ actor, id }) => testFromRun(actor, id),
  }),
  route("POST /executions/{id}/save-as-test", {
    id: "saveExecutionAsTest",
    summary: "Add a finished run to the tests of its workflow's draft",
    description:
      "`name` and `expect` replace those that are proposed, and `test` all of it. A run of somebody else's needs `test`, or is a 422 `review_needed`.",
    access: "builder",
    body: saveAsTestSchema,
    status: 201,
    reply: savedTestSchema,
    handle: ({ actor, id, body }) => saveAsTest(actor, id, body),
  }),
];
