// Which script is open, and where it is kept.
//
// An example or a link is only on show until its first edit, which starts a new draft. The tab's
// history entry names what is open, so each tab comes back to its own script after a reload.

import { batch, signal } from "@preact/signals";
import { EXAMPLES, type Example, translation } from "../examples.ts";
import { type Draft, isUntouched, listDrafts, readDraft, saveDraft } from "../keep/drafts.ts";
import { readScriptFile } from "../keep/files.ts";
import { decodeLink, isLink, LinkError } from "../keep/links.ts";
import { removeRecord } from "../keep/storage.ts";
import type { Language, Script } from "../script.ts";
import { notice } from "./notice.ts";

export const script = signal<Script>({ name: "", language: "tea", source: "", stdin: "" });

/** Replaced whenever another script is opened, as against edited. A link may name a step. */
export const opening = signal<{ step?: number }>({});

export const status = signal<"example" | "link" | "new" | "saved" | "unsaved">("new");

export const draft = signal<Draft>();

function show(next: Script, shownAs: typeof status.value, step?: number): void {
  const { name, language, source, stdin } = next;
  batch(() => {
    // The editor reads every line break as LF, and spans must count in the text that it holds.
    script.value = { name, language, source: source.replace(/\r\n?/g, "\n"), stdin };
    opening.value = { step };
    status.value = shownAs;
    draft.value = undefined;
  });
}

/** Also drops any link from the address, which no longer describes what is open. */
function remember(entry: { draft?: string; example?: string }): void {
  history.replaceState(entry, "", location.pathname + location.search);
}

function save(): void {
  const saved = saveDraft(script.value, draft.value);
  if (saved.key !== draft.value?.key) remember({ draft: saved.key });
  if (!saved.lasting && status.value !== "unsaved") {
    notice.value =
      "This browser's storage is full or blocked, so your edits last only until the tab closes. Download or share the script to keep it.";
  }
  draft.value = saved;
  status.value = saved.lasting ? "saved" : "unsaved";
}

export function edit(change: Partial<Script>): void {
  batch(() => {
    script.value = { ...script.value, ...change };
    save();
  });
}

/** An untouched example has a twin to turn to; any other script is just read the other way. */
export function switchLanguage(language: Language): void {
  if (status.value === "example") openExample(translation(script.value.name, language));
  else edit({ language });
}

export function openExample(example: Example): void {
  show(example, "example");
  remember({ example: example.file });
}

export function openBlank(): void {
  show({ name: "Untitled", language: script.value.language, source: "", stdin: "" }, "new");
  remember({});
}

export function openDraft(chosen: Draft): void {
  show(chosen.script, chosen.lasting ? "saved" : "unsaved");
  draft.value = chosen;
  remember({ draft: chosen.key });
}

export function deleteDraft(key: string): void {
  removeRecord(key);
  if (key === draft.value?.key) openBlank();
}

export async function openFile(file: File): Promise<void> {
  notice.value = undefined;
  try {
    show(await readScriptFile(file), "new");
    save();
  } catch (error) {
    notice.value = (error as Error).message;
  }
}

/** Whether the address held a link that could be opened. */
async function openLink(): Promise<boolean> {
  if (!isLink(location.hash)) return false;
  notice.value = undefined;
  try {
    const shared = await decodeLink(location.hash);
    show(shared.script, "link", shared.step);
    return true;
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    notice.value = error.message;
    return false;
  }
}

function resume(): void {
  const example = EXAMPLES.find(({ file }) => file === history.state?.example);
  const latest = readDraft(history.state?.draft) ?? listDrafts()[0];
  if (latest && !example) openDraft(latest);
  else openExample(example ?? translation("", "tea"));
}

/** When another tab writes over the draft that is open here, this tab's text becomes a new one. */
function keepOwnText(): void {
  if (!draft.value || isUntouched(draft.value)) return;
  if (readDraft(draft.value.key)) save();
  else status.value = "new";
}

export async function startWorkspace(): Promise<void> {
  if (!(await openLink())) resume();
  addEventListener("storage", keepOwnText);
  addEventListener("popstate", async () => {
    if (!(await openLink()) && !isLink(location.hash)) resume();
  });
}
