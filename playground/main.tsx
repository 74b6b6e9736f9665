import { render } from "preact";
import { isEmbedded } from "./embedding.ts";
import { run, startRuns } from "./state/runs.ts";
import { planFor, startTimeline } from "./state/timeline.ts";
import { startWorkspace } from "./state/workspace.ts";
import { App } from "./ui/App.tsx";
import { Embed } from "./ui/Embed.tsx";

await startWorkspace();
startTimeline();
startRuns(planFor);
document.body.classList.toggle("embedded", isEmbedded);
render(isEmbedded ? <Embed /> : <App />, document.body);

addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) void run();
});
