import { useRef, useState } from "preact/hooks";
import { downloadScript, EXTENSIONS } from "../keep/files.ts";
import { MANUAL } from "../manual/address.ts";
import { LANGUAGE_NAMES, LANGUAGES } from "../script.ts";
import { toggleTheme } from "../state/theme.ts";
import { openFile, script, switchLanguage } from "../state/workspace.ts";
import { Choice } from "./Choice.tsx";
import { Icon, IconButton } from "./Icon.tsx";
import { Library } from "./Library.tsx";
import { Share } from "./Share.tsx";

const LANGUAGE_OPTIONS = LANGUAGE_NAMES.map((value) => ({ value, title: LANGUAGES[value].title }));

export function Toolbar() {
  const [browsing, setBrowsing] = useState(false);
  const picker = useRef<HTMLInputElement>(null);

  return (
    <header>
      <div class="toolbar">
        <h1>
          <img src="icon.svg" alt="" />
          <span class="wide-only">Steep</span>
        </h1>
        <Choice
          label="Language"
          options={LANGUAGE_OPTIONS}
          value={script.value.language}
          onChange={switchLanguage}
        />
        <button type="button" onClick={() => setBrowsing(true)}>
          <Icon name="library" />
          <span class="wide-only">Examples and drafts</span>
        </button>
        <a class="button" href={MANUAL} target="_blank" rel="noopener">
          <Icon name="manual" />
          <span class="wide-only">Manual</span>
        </a>
        <span class="spacer" />
        <IconButton icon="open" label="Open a file" onClick={() => picker.current?.click()} />
        <IconButton icon="download" label="Download" onClick={() => downloadScript(script.value)} />
        <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
        <Share />
        <input
          ref={picker}
          type="file"
          hidden
          accept={EXTENSIONS.join()}
          onChange={async ({ currentTarget: input }) => {
            if (input.files?.[0]) await openFile(input.files[0]);
            input.value = ""; // Or choosing the same file again would be no change.
          }}
        />
      </div>
      {browsing && <Library onClose={() => setBrowsing(false)} />}
    </header>
  );
}
