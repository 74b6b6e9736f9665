// Which script is open, and where it is kept.
//
// An example or a link is only on show until its first edit, which starts a new draft. An open
// draft follows storage, so all tabs that show it show the same. The tab's history entry names what
// is open, so each tab comes back to its own script after a reload. An embedded script is
// kept nowhere: its address goes on naming what it was at first.

import { batch, computed, effect, signal } from "@preact/signals";
import { isEmbedded } from "../embedding.ts";
import { EXAMPLES, type Example, translation } from "../examples.ts";
import type { Draft } from "../keep/drafts.ts";
import { readScriptFile } from "../keep/files.ts";
import { decodeLink, isLink, LinkError, type Shared } from "../keep/links.ts";
import { watchRecords } from "../keep/storage.ts";
import { isSameScript, LANGUAGE_NAMES, type Language, type Script, titleOf } from "../script.ts";
import {
  catchUp,
  drafts,
  findDraft,
  removeDraft,
  restoreDraft,
  saveDraft,
  unsavedKeys,
  unusedName,
} from "./drafts.ts";
import { notice } from "./notice.ts";

/** No event says that storage has room again, unless it was another tab that made it. */
const RETRY_MS = 2000;

type Home =
  /** `from` is the example that a switch of language left. */
  | { kind: "example"; example: Example; from?: Example }
  | { kind: "link" | "new" }
  /** A deleted draft is one that another tab has deleted while it was open here. */
  | { kind: "draft" | "deleted"; draft: Draft };

const blank = (language: Language): Script => ({
  name: "Untitled",
  language,
  source: "",
  stdin: "",
});

export const script = signal(blank("tea"));

/** Replaced whenever another script is opened, as against edited. A link may name a step. */
export const opening = signal<Shared>({ script: script.value });

const home = signal<Home>({ kind: "new" });

export const draft = computed(() => ("draft" in home.value ? home.value.draft : undefined));

export const status = computed(() => {
  if (home.value.kind !== "draft") return home.value.kind;
  return unsavedKeys.value.includes(home.value.draft.key) ? "unsaved" : "saved";
});

/** Also drops any link from the address, which no longer describes what is open. */
function remember(entry: { draft?: string; example?: string; blank?: Language }): void {
  if (!isEmbedded) history.replaceState(entry, "", location.pathname + location.search);
}

function show(opened: Shared, shownAs: Home): void {
  batch(() => {
    script.value = opened.script;
    opening.value = opened;
    home.value = shownAs;
    notice.value = undefined;
  });
}

/** Makes the open script `latest`, as an edit would. */
function follow(latest: Draft): void {
  if (latest.key !== draft.value?.key) remember({ draft: latest.key });
  batch(() => {
    if (!isSameScript(latest.script, script.value)) script.value = latest.script;
    home.value = { kind: "draft", draft: latest };
  });
}

/** Saves what storage has refused so far, and takes in what other tabs have done. */
function followStorage(): void {
  batch(() => {
    const saved = catchUp();
    const open = draft.value;
    if (!open) return;
    const latest = saved.get(open.key) ?? findDraft(open.key);
    if (latest) follow(latest);
    else home.value = { kind: "deleted", draft: open };
  });
}

export function edit(change: Partial<Script>): void {
  const edited = { ...script.value, ...change };
  if (isSameScript(edited, script.value)) return;
  if (isEmbedded) {
    script.value = edited;
    return;
  }
  if (!draft.value && change.name === undefined) edited.name = unusedName(edited.name);
  batch(() => follow(saveDraft(edited, draft.value)));
}

/** Opens the script again as it was before any edit, at the step that its link names. */
export function reopen(): void {
  show({ ...opening.value }, home.value);
}

/** An untouched example has a twin to turn to; any other script is just read the other way. */
export function switchLanguage(language: Language): void {
  const now = home.value;
  if (now.kind === "example") {
    openExample(now.from ?? translation(now.example.name, language), now.example);
  } else if (now.kind === "new") {
    openBlank(language);
  } else {
    edit({ language });
  }
}

export function openExample(example: Example, from?: Example): void {
  const { name, language, source, stdin } = example;
  show({ script: { name, language, source, stdin } }, { kind: "example", example, from });
  remember({ example: example.file });
}

export function openBlank(language = script.value.language): void {
  show({ script: blank(language) }, { kind: "new" });
  remember({ blank: language });
}

export function openDraft(chosen: Draft): void {
  batch(() => {
    show({ script: chosen.script }, { kind: "draft", draft: chosen });
    remember({ draft: chosen.key });
    followStorage();
  });
}

export function deleteDraft(seen: Draft): void {
  batch(() => {
    followStorage();
    if (removeDraft(seen)) {
      if (seen.key === draft.value?.key) openBlank();
      followStorage(); // There may be room now.
    } else if (findDraft(seen.key)) {
      notice.value = `“${titleOf(seen.script)}” was not deleted: another tab has just changed it.`;
    }
  });
}

/** Opens it too, if its deletion left an empty page. */
export function undoDeletion(deleted: Draft): void {
  batch(() => {
    followStorage();
    const restored = restoreDraft(deleted);
    if (home.value.kind === "new") openDraft(restored);
    else followStorage();
  });
}

export async function openFile(file: File): Promise<void> {
  try {
    const opened = await readScriptFile(file);
    const twin = drafts.value.find(({ script }) => isSameScript(script, opened));
    openDraft(twin ?? saveDraft(opened));
  } catch (error) {
    notice.value = (error as Error).message;
  }
}

function resume(): void {
  const entry = history.state ?? {};
  const example = EXAMPLES.find(({ file }) => file === entry.example);
  const latest = findDraft(entry.draft) ?? drafts.value[0];
  if (example) openExample(example);
  else if (LANGUAGE_NAMES.includes(entry.blank)) openBlank(entry.blank);
  else if (latest) openDraft(latest);
  else openExample(translation("", "tea"));
}

/** Opens what the address and its history entry name. After a bad link it calls `fallBack`. */
async function openAddress(fallBack?: () => void): Promise<void> {
  if (!isLink(location.hash)) return resume();
  try {
    show(await decodeLink(location.hash), { kind: "link" });
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    fallBack?.();
    notice.value = error.message;
  }
}

export const isSavingFailing = computed(() => unsavedKeys.value.length > 0);

/** While edits are unsaved, keeps trying, and has the browser ask before the tab is left. */
function guardUnsavedEdits(): (() => void) | undefined {
  if (!isSavingFailing.value) return undefined;
  const ask = (event: Event) => event.preventDefault();
  const timer = setInterval(followStorage, RETRY_MS);
  addEventListener("beforeunload", ask);
  return () => {
    clearInterval(timer);
    removeEventListener("beforeunload", ask);
  };
}

export async function startWorkspace(): Promise<void> {
  await openAddress(isEmbedded ? undefined : resume);
  watchRecords(followStorage);
  addEventListener("popstate", () => openAddress());
  effect(guardUnsavedEdits);
}
