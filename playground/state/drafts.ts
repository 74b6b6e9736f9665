// The drafts, as this tab sees them.
//
// Storage is the one truth: nothing read from it is cached. All that a tab holds for itself is the
// edits that storage has refused so far, and the drafts that it has deleted and can bring back.
// Every edit names the draft that it was made to, and is saved over nothing else.

import { batch, computed, signal } from "@preact/signals";
import {
  type Draft,
  newDraftKey,
  overlooks,
  readDraft,
  storedDrafts,
  withNewSave,
  writeDraft,
} from "../keep/drafts.ts";
import { hasRecord, removeRecord } from "../keep/storage.ts";
import { isSameScript, type Script, titleOf } from "../script.ts";
import { notice } from "./notice.ts";

interface Edit {
  draft: Draft;
  /** The stored draft that it may replace. */
  base?: Draft;
}

/** Edits that storage refused, by key. */
const refused = new Map<string, Edit>();
/** This tab's last save of each draft, until another tab is seen to have built on it. */
const written = new Map<string, Draft>();

/** Counts changes to storage and to `refused`, which are no signals themselves. */
const changes = signal(0);

function watching<T>(read: () => T) {
  return computed(() => {
    changes.value;
    return read();
  });
}

export const newestFirst = (a: Draft, b: Draft) => b.saved - a.saved;

function listDrafts(): Draft[] {
  const stored = storedDrafts().filter(({ key }) => !refused.has(key));
  return [...stored, ...Array.from(refused.values(), ({ draft }) => draft)].sort(newestFirst);
}

export const drafts = watching(listDrafts);

/** The keys of the drafts whose last edits would be gone with this tab. */
export const unsavedKeys = watching(() => [...refused.keys()]);

/** What this tab has deleted, and can bring back for as long as it is open. */
export const deletedDrafts = signal<Draft[]>([]);

export function findDraft(key: string): Draft | undefined {
  return refused.get(key)?.draft ?? readDraft(key);
}

/** `name`, or if a draft has that already, the first of "name 2", "name 3"… that none has. */
export function unusedName(name: string): string {
  const taken = new Set(listDrafts().map(({ script }) => script.name));
  let candidate = name;
  for (let number = 2; taken.has(candidate); number++) candidate = `${name} ${number}`;
  return candidate;
}

/** Whether saving `edit` would destroy work that its author has not seen. */
function collides({ draft, base }: Edit, stored: Draft | undefined): boolean {
  if (!stored) return hasRecord(draft.key);
  return ![draft, base].some((known) => known && isSameScript(known.script, stored.script));
}

function commit(edit: Edit): Draft {
  const { key, script } = edit.draft;
  const stored = readDraft(key);
  refused.delete(key);
  if (collides(edit, stored)) {
    written.delete(key);
    const name = unusedName(`${titleOf(script)} (copy)`);
    notice.value = `“${titleOf(script)}” was also edited in another tab. Both are kept: this tab's text is now the copy “${name}”.`;
    return commit({ draft: { ...edit.draft, key: newDraftKey(), script: { ...script, name } } });
  }
  if (stored && isSameScript(stored.script, script)) return stored;

  const saves = withNewSave((stored ?? edit.draft).saves, written.get(key));
  const draft = { ...edit.draft, saves };
  if (writeDraft(draft)) written.set(key, draft);
  else refused.set(key, edit);
  return draft;
}

function announce<T>(change: () => T): T {
  return batch(() => {
    const result = change();
    changes.value = changes.peek() + 1;
    return result;
  });
}

/** Saves `script` as an edit of `edited`, or as a new draft. A collision makes it a copy. */
export function saveDraft(script: Script, edited?: Draft): Draft {
  const key = edited?.key ?? newDraftKey();
  const draft = { key, script, saved: Date.now(), saves: edited?.saves ?? [] };
  return announce(() => commit({ draft, base: (refused.get(key) ?? { base: edited }).base }));
}

/**
 * Tabs in separate processes learn of each other's writes a moment late, so two can both save over
 * the same text. The one whose save was overwritten has an edit to save again.
 */
function takeOverwritten(): Edit[] {
  return [...written.values()].flatMap((draft) => {
    const stored = readDraft(draft.key);
    if (stored?.saves.at(-1) === draft.saves.at(-1)) return [];
    written.delete(draft.key);
    return stored && overlooks(stored, draft) && !refused.has(draft.key) ? { draft } : [];
  });
}

/** Saves what is not in storage yet. Gives the drafts that these edits are now, by their old keys. */
export function catchUp(): Map<string, Draft> {
  return announce(() => {
    const edits = [...takeOverwritten(), ...refused.values()];
    return new Map(edits.map((edit) => [edit.draft.key, commit(edit)]));
  });
}

/** Refuses, with false, if the draft is no longer what the user saw. */
export function removeDraft(seen: Draft): boolean {
  const draft = findDraft(seen.key);
  if (!draft || !isSameScript(draft.script, seen.script)) return false;
  announce(() => {
    refused.delete(draft.key);
    written.delete(draft.key);
    removeRecord(draft.key);
    deletedDrafts.value = [...deletedDrafts.value.filter(({ key }) => key !== draft.key), draft];
  });
  return true;
}

export function restoreDraft(draft: Draft): Draft {
  return announce(() => {
    deletedDrafts.value = deletedDrafts.value.filter((other) => other !== draft);
    return commit({ draft });
  });
}
