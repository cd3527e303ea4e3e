import { Copy, Play, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { objectOf, type Json, type JsonObject } from "@/lib/core/json";
import { withKey } from "../document/values";
import { isWithin, testProblemInWords } from "../document/wording";
import { useEditor, useEditorState } from "../editor-context";
import { TextField } from "../fields/form-fields";
import { focusField } from "../panel/use-focus-request";
import { showTest } from "../state/commands";
import { problemsOf } from "../state/store";
import { ExpectSection } from "./expect-section";
import { InputSection, UserSection } from "./input-sections";
import { StubsSection } from "./stubs-section";
import { duplicateTest, removeTest, testName, testsOf, updateTest } from "./test-edits";
import { TestOutcome } from "./test-outcome";
import { ownResult } from "./test-results";
import type { TestRunner } from "./use-run-tests";

/** The keys whose problems a field shows. */
const DRAWN = [
  "user_groups",
  ...["name", "input", "stubs", "user_id", "user_name", "user_email", "user_attributes"],
  ...["status", "calls", "not_calls", "steps", "output"].map((key) => `expect.${key}`),
];

export function TestForm({ index, runner }: { index: number; runner: TestRunner }): ReactNode {
  const { store } = useEditor();
  const test = objectOf(useEditorState(({ draft }) => testsOf(draft)[index]));
  const wantedPath = useEditorState(({ shownTest }) => shownTest.path);
  const form = useRef<HTMLDivElement>(null);
  const path = `tests.${index}`;
  const name = testName(test);
  const { edit } = store.getState();

  useEffect(() => {
    if (wantedPath === undefined) return;
    // A dialog that closes hands the focus back in a task of its own, and that must come first.
    const timer = setTimeout(() => {
      if (form.current) focusField(form.current, wantedPath);
      showTest(store, index);
    }, 20);
    return () => clearTimeout(timer);
  }, [store, index, wantedPath]);

  function set(key: string, value: Json | undefined): void {
    const change = (it: JsonObject): JsonObject => withKey(it, key, value);
    edit(updateTest(index, change), `${path}.${key}`);
  }

  function duplicate(): void {
    edit(duplicateTest(index));
    showTest(store, index + 1, `tests.${index + 1}.name`);
  }

  function remove(): void {
    document.querySelector<HTMLElement>("[data-add-test]")?.focus();
    edit(removeTest(index));
  }

  const section = { path, config: test, set };
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-1 border-b pr-2 pl-4">
        <h2 className="min-w-0 flex-1 truncate font-semibold">
          {name.trim() || `Test ${index + 1}`}
        </h2>
        <Button
          size="sm"
          className="mr-1"
          disabled={name.trim() === ""}
          loading={runner.running?.name === name}
          onClick={() => runner.run(name)}
        >
          <Play />
          Run this test
        </Button>
        <IconButton size="sm" label="Duplicate the test" onClick={duplicate}>
          <Copy />
        </IconButton>
        <IconButton size="sm" label="Delete the test" onClick={remove}>
          <Trash2 />
        </IconButton>
      </div>
      <div ref={form} className="relative min-h-0 flex-1 overflow-y-auto">
        <LastResult name={name} />
        <div className="space-y-2 border-b p-4">
          <TextField keepsKey form={section} name="name" label="Test name" />
          <OtherProblems path={path} />
        </div>
        <InputSection {...section} />
        <ExpectSection {...section} />
        <StubsSection {...section} />
        <UserSection {...section} />
      </div>
    </>
  );
}

function LastResult({ name }: { name: string }): ReactNode {
  const result = useEditorState((state) => ownResult(state, name));
  const isStale = useEditorState(({ draft }) => draft !== result?.draft);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), [result]);
  if (!result) return null;
  return (
    <div ref={box} className="border-b bg-subtle px-4 py-3">
      <TestOutcome result={result} note={isStale ? "The draft has changed since." : undefined} />
    </div>
  );
}

function OtherProblems({ path }: { path: string }): ReactNode {
  const { store } = useEditor();
  const messages = useEditorState((state) =>
    problemsOf(state)
      .filter((it) => it.node_id === null && isWithin(it.path, path))
      .filter((it) => !DRAWN.some((key) => isWithin(it.path, `${path}.${key}`)))
      .map(testProblemInWords)
      .join(" "),
  );
  if (!messages) return null;
  return (
    <div data-other-problems className="flex items-center justify-between gap-2">
      <FieldError>{messages}</FieldError>
      <Button size="sm" onClick={() => store.setState({ dialog: "json" })}>
        Mend in the JSON
      </Button>
    </div>
  );
}
