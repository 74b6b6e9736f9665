// The compact layout, for a frame in someone else's page.

import { useEffect, useState } from "preact/hooks";
import { Editor } from "../editor/Editor.tsx";
import { Inspector } from "../inspect/Inspector.tsx";
import { encodeLink } from "../keep/links.ts";
import { LANGUAGES, runsAlike, titleOf } from "../script.ts";
import { running, stop } from "../state/runs.ts";
import { opening, reopen, script } from "../state/workspace.ts";
import { Console } from "./Console.tsx";
import { Icon, IconButton } from "./Icon.tsx";
import { Notices } from "./Notices.tsx";

/** Edits are kept nowhere, so this is the way to take them along. */
function PlaygroundLink() {
  const [fragment, setFragment] = useState<string>();
  useEffect(() => {
    const shown = script.value;
    void encodeLink({ script: shown })
      .catch(() => undefined) // It is too large for a link.
      .then((encoded) => shown === script.value && setFragment(encoded));
  }, [script.value]);
  if (!fragment) return null;
  return (
    <a class="button" href={location.pathname + fragment} target="_blank" rel="noopener">
      <img src="icon.svg" alt="" />
      <span class="roomy-only">Open in the playground</span>
    </a>
  );
}

export function Embed() {
  const isEdited = !runsAlike(script.value, opening.value.script);
  return (
    <>
      <header>
        <h1>{titleOf(script.value)}</h1>
        <span class="aside">{LANGUAGES[script.value.language].title}</span>
        <span class="spacer" />
        <IconButton icon="stop" label="Stop" inactive={!running.value} onClick={stop} />
        <button type="button" aria-disabled={!isEdited} onClick={reopen}>
          <Icon name="undo" />
          Reset
        </button>
        <PlaygroundLink />
      </header>
      <Notices />
      <main>
        <section class="pane" aria-label="Editor">
          <Editor />
        </section>
        <Inspector />
        <Console />
      </main>
    </>
  );
}
