// The gallery of examples, and the user's own drafts.

import { useState } from "preact/hooks";
import { examplesIn } from "../examples.ts";
import { type Draft, listDrafts } from "../keep/drafts.ts";
import { LANGUAGE_NAMES, LANGUAGES } from "../script.ts";
import { deleteDraft, openBlank, openDraft, openExample } from "../state/workspace.ts";
import { Dialog } from "./Dialog.tsx";
import { IconButton } from "./Icon.tsx";

function describe({ script, saved }: Draft): string {
  const time = new Date(saved).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return `${LANGUAGES[script.language].title} · ${time}`;
}

const sentence = (text: string) => text[0].toUpperCase() + text.slice(1);

export function Library({ onClose }: { onClose(): void }) {
  const [drafts, setDrafts] = useState(listDrafts);

  function remove({ key, script }: Draft) {
    if (!confirm(`Delete the draft "${script.name}"?`)) return;
    deleteDraft(key);
    setDrafts(listDrafts());
  }

  return (
    <Dialog title="Examples and drafts" onClose={onClose}>
      {(close) => {
        const card = (title: string, detail: string, open: () => void) => (
          <button
            type="button"
            class="card"
            onClick={() => {
              open();
              close();
            }}
          >
            <strong>{title}</strong> <span>{detail}</span>
          </button>
        );
        return (
          <div class="library">
            {LANGUAGE_NAMES.map((language) => (
              <section key={language} aria-label={`${LANGUAGES[language].title} examples`}>
                <h3>{LANGUAGES[language].title}</h3>
                <ul>
                  {examplesIn(language).map((example) => (
                    <li key={example.file}>
                      {card(example.name, sentence(example.summary), () => openExample(example))}
                    </li>
                  ))}
                </ul>
              </section>
            ))}
            <section aria-label="Drafts">
              <h3>Your drafts</h3>
              <ul>
                <li>{card("New script", "Start from an empty page.", openBlank)}</li>
                {drafts.map((draft) => (
                  <li key={draft.key}>
                    {card(draft.script.name || "Untitled", describe(draft), () => openDraft(draft))}
                    <IconButton
                      icon="delete"
                      label={`Delete ${draft.script.name}`}
                      onClick={() => remove(draft)}
                    />
                  </li>
                ))}
              </ul>
            </section>
          </div>
        );
      }}
    </Dialog>
  );
}
