import { CircleCheck, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { IconButton } from "@/components/ui/icon-button";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { useEditor, useEditorState } from "../editor-context";
import { problemsOf } from "../state/store";
import { ProblemList } from "./problem-list";
import { TestRun } from "./test-run";

export function Drawer(): ReactNode {
  const { store } = useEditor();
  const tab = useEditorState((state) => state.drawer);
  const problems = useEditorState((state) => problemsOf(state).length);
  // Once it has been shown, the test run stays mounted, and keeps its input and its result.
  const [wasTested, setWasTested] = useState(false);
  if (tab === "test" && !wasTested) setWasTested(true);
  return (
    <section
      aria-label="Test run and problems"
      hidden={tab === null}
      className="h-[48%] max-h-112 shrink-0 border-t bg-surface"
    >
      <Tabs
        value={tab ?? ""}
        onValueChange={(next) => store.setState({ drawer: next === "test" ? "test" : "problems" })}
        className="relative flex h-full flex-col"
      >
        <TabList aria-label="Drawer" className="px-4">
          <Tab value="test">Test run</Tab>
          <Tab value="problems" count={problems}>
            Problems
          </Tab>
        </TabList>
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
          className="min-h-0 flex-1"
        >
          {wasTested && <TestRun />}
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
      </Tabs>
    </section>
  );
}
