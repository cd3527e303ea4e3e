import { CircleCheck, X } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { cn } from "@/components/ui/cn";
import { EmptyState } from "@/components/ui/empty-state";
import { IconButton } from "@/components/ui/icon-button";
import { optionsOf } from "../forms/options";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { messageFormOf } from "@/lib/core/workflow/message";
import { AuthorTab } from "../author/author-tab";
import { useEditor, useEditorState } from "../editor-context";
import { PinList } from "../pins/pin-list";
import { useFollowRenames } from "../pins/use-follow-renames";
import { startSchema } from "../state/start-node";
import { type EditorState, problemsOf } from "../state/store";
import { testsOf } from "../tests/test-edits";
import { ProblemList } from "./problem-list";
import { TestRun } from "./test-run";

const TestChat = lazy(async () => ({ default: (await import("./test-chat")).TestChat }));
const TestsTab = lazy(async () => ({ default: (await import("../tests/tests-tab")).TestsTab }));

const MODES = optionsOf({ form: "Form", chat: "Chat" });

export function Drawer(): ReactNode {
  const { store } = useEditor();
  useFollowRenames();
  const tab = useEditorState((state) => state.drawer);
  const problems = useEditorState((state) => problemsOf(state).length);
  // Once it has been shown, the test run stays mounted, and keeps its input and its result.
  const [wasTested, setWasTested] = useState(false);
  if (tab === "test" && !wasTested) setWasTested(true);
  const tests = useEditorState(({ draft }) => testsOf(draft).length);
  const isDrawable = useEditorState((state) => state.isDrawable);
  const [sawTests, setSawTests] = useState(false);
  if (tab === "tests" && !sawTests) setSawTests(true);
  const schema = useEditorState(startSchema);
  const takesMessage = schema !== null && messageFormOf(schema) !== null;
  const [chosen, setChosen] = useState<"form" | "chat" | null>(null);
  const mode = (takesMessage && chosen) || "form";
  return (
    <section
      aria-label="Test run and problems"
      hidden={tab === null}
      className={cn(
        "shrink-0 border-t bg-surface",
        tab === "tests" ? "h-[62%] max-h-160" : "h-[48%] max-h-112",
      )}
    >
      <Tabs
        value={tab ?? ""}
        onValueChange={(next) => store.setState({ drawer: next as EditorState["drawer"] })}
        className="relative flex h-full flex-col"
      >
        <TabList aria-label="Drawer" className="px-4">
          <Tab value="test">Test run</Tab>
          <Tab value="tests" count={tests}>
            Tests
          </Tab>
          <Tab value="problems" count={problems}>
            Problems
          </Tab>
          <Tab value="author">Describe</Tab>
        </TabList>
        {tab === "test" && takesMessage && (
          <SegmentedControl
            label="Test with"
            options={MODES}
            value={mode}
            onValueChange={setChosen}
            className="absolute top-1 right-11"
          />
        )}
        <IconButton
          size="sm"
          label="Close the drawer"
          className="absolute top-1 right-2"
          onClick={() => store.setState({ drawer: null })}
        >
          <X />
        </IconButton>
        <TabPanel
          value="test"
          forceMount
          hidden={tab !== "test"}
          tabIndex={-1}
          className="flex min-h-0 flex-1 flex-col"
        >
          <PinList />
          <div hidden={mode !== "form"} className="min-h-0 flex-1">
            {wasTested && <TestRun isChosen={mode === "form"} />}
          </div>
          <div hidden={mode !== "chat"} className="min-h-0 flex-1">
            <Suspense fallback={<SkeletonRows rows={3} />}>
              {chosen && <TestChat isChosen={mode === "chat"} />}
            </Suspense>
          </div>
        </TabPanel>
        <TabPanel
          value="tests"
          forceMount
          hidden={tab !== "tests"}
          tabIndex={-1}
          className="min-h-0 flex-1"
        >
          <Suspense fallback={<SkeletonRows rows={3} />}>
            {sawTests && <TestsTab isOnShow={tab === "tests" && isDrawable} />}
          </Suspense>
          {!isDrawable && (
            <p className="p-4 text-ink-muted">Mend the draft’s JSON to see its tests.</p>
          )}
        </TabPanel>
        <TabPanel value="problems" className="min-h-0 flex-1 overflow-y-auto p-2">
          {problems > 0 ? (
            <ProblemList />
          ) : (
            <EmptyState
              icon={CircleCheck}
              title="No problems"
              description="The draft can be run and published."
            />
          )}
        </TabPanel>
        <TabPanel
          value="author"
          forceMount
          hidden={tab !== "author"}
          tabIndex={-1}
          className="min-h-0 flex-1 overflow-y-auto p-4"
        >
          <AuthorTab />
        </TabPanel>
      </Tabs>
    </section>
  );
}
