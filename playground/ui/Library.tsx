// The user's own drafts, and the gallery of examples.

import type { ButtonHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { examplesIn } from "../examples.ts";
import type { Draft } from "../keep/drafts.ts";
import { LANGUAGE_NAMES, LANGUAGES, type Script, titleOf } from "../script.ts";
import { deletedDrafts, drafts, newestFirst, unsavedKeys } from "../state/drafts.ts";
import {
  deleteDraft,
  openBlank,
  openDraft,
  openExample,
  draft as openedDraft,
  undoDeletion,
} from "../state/workspace.ts";
import { Dialog } from "./Dialog.tsx";
import { IconButton } from "./Icon.tsx";

const PREVIEW_LINES = 2;
const PREVIEW_WIDTH = 80;

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const sentence = (text: string) => text[0].toUpperCase() + text.slice(1);

/** `query` is in lower case. */
const holds = (text: string, query: string) => text.toLowerCase().includes(query);
const matches = (script: Script, query: string) =>
  holds(titleOf(script), query) || holds(script.source, query);

/** The first lines that match the search, or else the first lines of code. */
function preview({ source }: Script, query: string): string {
  const lines = source.split("\n").filter((line) => line.trim());
  const found = query ? lines.filter((line) => holds(line, query)) : [];
  const code = lines.filter((line) => !/^\s*(\/\/|#)/.test(line));
  return ([found, code].find((group) => group.length > 0) ?? lines)
    .slice(0, PREVIEW_LINES)
    .map((line) => line.trim().slice(0, PREVIEW_WIDTH))
    .join("\n");
}

type CardProps = { heading: string; detail: string } & ButtonHTMLAttributes<HTMLButtonElement>;

function Card({ heading, detail, children, ...attributes }: CardProps) {
  return (
    <button type="button" class="card" {...attributes}>
      <strong>{heading}</strong> <span>{detail}</span> {children}
    </button>
  );
}

interface RowProps {
  draft: Draft;
  isDeleted: boolean;
  query: string;
  onOpen(): void;
}

/** A deleted draft keeps its row, and Delete turns into Undo, so that focus stays where it is. */
function DraftRow({ draft, isDeleted, query, onOpen }: RowProps) {
  const { key, script, saved } = draft;
  const title = titleOf(script);
  const isOpen = !isDeleted && key === openedDraft.value?.key;
  const when = unsavedKeys.value.includes(key) ? "Not saved" : dates.format(saved);
  const about = `${isOpen ? "Open now · " : ""}${LANGUAGES[script.language].title} · ${when}`;
  return (
    <li>
      <Card
        heading={title}
        detail={isDeleted ? "Deleted. Undo works until this tab closes." : about}
        aria-current={isOpen}
        disabled={isDeleted}
        onClick={onOpen}
      >
        <code>{preview(script, query)}</code>
      </Card>
      <IconButton
        icon={isDeleted ? "undo" : "delete"}
        label={isDeleted ? `Undo deleting ${title}` : `Delete ${title}`}
        onClick={() => (isDeleted ? undoDeletion(draft) : deleteDraft(draft))}
      />
    </li>
  );
}

function Shelves({ close }: { close(): void }) {
  const [typed, setTyped] = useState("");
  const query = typed.trim().toLowerCase();
  const closing = (open: () => void) => () => {
    open();
    close();
  };

  const kept = drafts.value;
  const deleted = deletedDrafts.value.filter(({ key }) => !kept.some((draft) => draft.key === key));
  const rows = [...kept, ...deleted].filter(({ script }) => matches(script, query));
  return (
    <div class="library">
      <input
        type="search"
        aria-label="Search drafts and examples"
        placeholder="Search names and code"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <section aria-label="Drafts">
        <h3>Your drafts</h3>
        <ul>
          <li>
            <Card
              heading="New script"
              detail="Start from an empty page."
              autofocus
              onClick={closing(openBlank)}
            />
          </li>
          {rows.sort(newestFirst).map((draft) => (
            <DraftRow
              key={draft.key}
              draft={draft}
              isDeleted={deleted.includes(draft)}
              query={query}
              onOpen={closing(() => openDraft(draft))}
            />
          ))}
        </ul>
        {query && rows.length === 0 && <p class="aside">No draft matches.</p>}
      </section>
      {LANGUAGE_NAMES.map((language) => (
        <section key={language} aria-label={`${LANGUAGES[language].title} examples`}>
          <h3>{LANGUAGES[language].title} examples</h3>
          <ul>
            {examplesIn(language)
              .filter((example) => matches(example, query))
              .map((example) => (
                <li key={example.file}>
                  <Card
                    heading={example.name}
                    detail={sentence(example.summary)}
                    onClick={closing(() => openExample(example))}
                  />
                </li>
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

export function Library({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Examples and drafts" onClose={onClose}>
      {(close) => <Shelves close={close} />}
    </Dialog>
  );
}
