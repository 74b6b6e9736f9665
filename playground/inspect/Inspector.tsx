import type { ComponentType } from "preact";
import type { Run } from "../run/protocol.ts";
import { diagnosis, lastRun, outdated, running } from "../state/runs.ts";
import { allSteps, chosen } from "../state/timeline.ts";
import { Scroller } from "../ui/Scroller.tsx";
import { Split } from "../ui/Split.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { Bytecode } from "./Bytecode.tsx";
import { StepView } from "./StepView.tsx";
import { Timeline } from "./Timeline.tsx";
import { Variables } from "./Variables.tsx";

function Steps({ run }: { run: Run }) {
  const step = chosen.value;
  if (allSteps.value.length === 0) {
    return (
      <p class="empty">
        This run did nothing with a list. Try <code>[3, 1, 2].sort()</code>.
      </p>
    );
  }
  return (
    <Split name="step" direction="column" initial={68}>
      <Scroller label="Chosen step" class="stage">
        {step ? (
          <StepView run={run} step={step} />
        ) : (
          <p class="empty">No step passes the filters.</p>
        )}
      </Scroller>
      <Timeline />
    </Split>
  );
}

function ofLastRun(View: ComponentType<{ run: Run }>) {
  const run = lastRun.value;
  if (run) return <View run={run} />;
  const broken = diagnosis.value.problems.some(({ kind }) => kind === "syntax");
  const advice = broken
    ? "The script does not compile yet."
    : "Run the script to see what it does.";
  return <p class="empty">{running.value ? "Running…" : advice}</p>;
}

export function Inspector() {
  const dimmed = outdated.value;
  return (
    <section
      class={dimmed ? "pane inspector outdated" : "pane inspector"}
      aria-label="Inspector"
      aria-busy={running.value}
    >
      <Tabs
        label="Inspector"
        tabs={{
          Steps: ofLastRun(Steps),
          Variables: ofLastRun(Variables),
          Bytecode: ofLastRun(Bytecode),
        }}
        aside={dimmed && <span class="outdated-note">From an earlier run</span>}
      />
    </section>
  );
}
