import {
  proposedTestSchema,
  saveAsTestSchema,
  savedTestSchema,
  testReportSchema,
  testRequestSchema,
} from "@/lib/features/testing/views";
import type { Operation } from "./operation";

export const testOperations: Operation[] = [
  {
    method: "POST",
    path: "/api/v1/workflows/{id}/test",
    id: "testWorkflow",
    summary: "Run the draft's tests, and those of the workflows that reach it",
    description:
      "The draft stands in for its published version. A test that fails is in the report, and is no error. `name` runs one of the draft's tests, and `callers: false` only the draft's.",
    access: "builder",
    body: testRequestSchema,
    reply: testReportSchema,
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/as-test",
    id: "getExecutionAsTest",
    summary: "Read a finished run as a test, with its results as the stubs",
    access: "builder",
    reply: proposedTestSchema,
  },
  {
    method: "POST",
    path: "/api/v1/executions/{id}/save-as-test",
    id: "saveExecutionAsTest",
    summary: "Add a finished run to the tests of its workflow's draft",
    description: "`name` and `expect` replace those that are proposed.",
    access: "builder",
    body: saveAsTestSchema,
    status: 201,
    reply: savedTestSchema,
  },
];
