import { Editor } from "../editor/Editor.tsx";
import { Inspector } from "../inspect/Inspector.tsx";
import { live, run, running, setLive, stop } from "../state/runs.ts";
import { edit, script, status } from "../state/workspace.ts";
import { Console } from "./Console.tsx";
import { Icon } from "./Icon.tsx";
import { Notices } from "./Notices.tsx";
import { Split } from "./Split.tsx";
import { Toolbar } from "./Toolbar.tsx";

const STATUS = {
  example: "Example",
  link: "From a link",
  new: "",
  deleted: "Deleted",
  saved: "Saved",
  unsaved: "Not saved",
};

function ScriptHead() {
  return (
    <div class="pane-head script-head">
      <input
        class="script-name"
        aria-label="Name of the script"
        placeholder="Untitled"
        value={script.value.name}
        onInput={({ currentTarget }) => edit({ name: currentTarget.value })}
      />
      <span class="script-status" data-status={status.value}>
        {STATUS[status.value]}
      </span>
      <span class="spacer" />
      <label class="toggle" title="Run whenever typing stops">
        <input
          type="checkbox"
          checked={live.value}
          onChange={({ currentTarget }) => setLive(currentTarget.checked)}
        />
        Live
      </label>
      <button type="button" class="stop" aria-disabled={!running.value} onClick={stop}>
        <Icon name="stop" />
        Stop
      </button>
      <button type="button" class="primary" title="Ctrl-Enter or Cmd-Enter" onClick={run}>
        <Icon name="play" />
        Run
      </button>
    </div>
  );
}

export function App() {
  return (
    <>
      <Toolbar />
      <Notices />
      <main>
        <Split name="script column" direction="row" initial={46}>
          <Split name="editor" direction="column" initial={72}>
            <section class="pane" aria-label="Editor">
              <ScriptHead />
              <Editor />
            </section>
            <Console />
          </Split>
          <Inspector />
        </Split>
      </main>
    </>
  );
}
