import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { diagnosis, lastRun, outdated, running } from "../state/runs.ts";
import { seeking, view } from "../state/timeline.ts";
import { Split } from "../ui/Split.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { Answer, Stage } from "./Stage.tsx";
import { Timeline } from "./Timeline.tsx";

type OtherTabs = typeof import("./tabs.ts");

const otherTabs = signal<OtherTabs | "failed">();

function Loaded({ show }: { show(tabs: OtherTabs): ComponentChildren }) {
  useEffect(() => {
    import("./tabs.ts").then(
      (tabs) => {
        otherTabs.value = tabs;
      },
      () => {
        otherTabs.value = "failed";
      },
    );
  }, []);
  const tabs = otherTabs.value;
  if (tabs === "failed")
    return <p class="empty">This tab could not be downloaded. Reload the page.</p>;
  return tabs && show(tabs);
}

function Advice() {
  const isBroken = diagnosis.value.problems.some(({ kind }) => kind === "syntax");
  const advice = isBroken
    ? "The script does not compile yet."
    : "Run the script to see what it does.";
  return <p class="empty">{running.value ? "Running…" : advice}</p>;
}

function Views() {
  const [run, shown] = [lastRun.value, view.value];
  if (!run?.timeline || !shown) return <Advice />;
  const { timeline, script } = run;
  const isBlank = timeline.length === 1;
  return (
    <Split name="step" direction="column" initial={72}>
      <div class="views">
        <Tabs
          label="Inspector"
          tabs={{
            Steps: isBlank ? (
              <p class="empty">
                This script does nothing yet. Try <code>[3, 1, 2].sort()</code>.
              </p>
            ) : (
              <Stage view={shown} language={script.language} />
            ),
            ...(timeline.hasCalls && {
              Calls: <Loaded show={({ CallTree }) => <CallTree view={shown} />} />,
            }),
            Variables: <Loaded show={({ Variables }) => <Variables view={shown} />} />,
            Bytecode: <Loaded show={({ Bytecode }) => <Bytecode run={run} />} />,
          }}
          aside={outdated.value && <span class="outdated-note">From an earlier run</span>}
        />
        <Answer />
      </div>
      <Timeline run={run} timeline={timeline} view={shown} />
    </Split>
  );
}

export function Inspector() {
  return (
    <section
      class={outdated.value ? "pane inspector outdated" : "pane inspector"}
      aria-label="Inspector"
      aria-busy={running.value || seeking.value}
    >
      <Views />
    </section>
  );
}
