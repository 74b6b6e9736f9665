// Each draft is a record of its own, so that saving one can never touch another.

import { asScript, type Script } from "../script.ts";
import { asOrigin } from "./files.ts";
import { readRecord, recordKeys, writeRecord } from "./storage.ts";

const PREFIX = "draft:";

/** How many tabs' saves a draft remembers. */
const MOST_SAVES = 20;

export interface Draft {
  key: string;
  /** When it was last edited, in ms since 1970. */
  saved: number;
  script: Script;
  /** An id for the latest save by each tab that this text builds on, oldest first. */
  saves: string[];
}

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export const newDraftKey = () => PREFIX + newId();

export function readDraft(key: string): Draft | undefined {
  const record = readRecord(key);
  const script = asScript(record);
  if (!script) return undefined;
  const saves = Array.isArray(record.saves) ? record.saves : [];
  const saved = Number(record.saved) || 0;
  return { key, saved, saves, script: { ...script, origin: asOrigin(record.origin) } };
}

export function storedDrafts(): Draft[] {
  return recordKeys()
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => readDraft(key) ?? []);
}

/** False if storage refused it. */
export function writeDraft({ key, saved, saves, script }: Draft): boolean {
  return writeRecord(key, { saved, saves, ...script });
}

/** `saves` with a new one at the end, in place of this tab's `previous` save. */
export function withNewSave(saves: string[], previous: Draft | undefined): string[] {
  return [...saves.filter((id) => id !== previous?.saves.at(-1)), newId()].slice(-MOST_SAVES);
}

/** Whether `later` was certainly written by a tab that had not seen `earlier`. */
export function overlooks(later: Draft, earlier: Draft): boolean {
  const isComplete = later.saves.length > 0 && later.saves.length < MOST_SAVES;
  return isComplete && !later.saves.includes(earlier.saves[earlier.saves.length - 1]);
}
