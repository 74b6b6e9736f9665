import { render } from "preact";
import { run, startRuns } from "./state/runs.ts";
import { startTimeline } from "./state/timeline.ts";
import { startWorkspace } from "./state/workspace.ts";
import { App } from "./ui/App.tsx";

await startWorkspace();
startTimeline();
startRuns();
render(<App />, document.body);

addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) void run();
});
