// Each draft is a record of its own, so that saving one can never touch another.

import { asScript, type Script } from "../script.ts";
import { isLasting, readRecord, recordKeys, writeRecord } from "./storage.ts";

const PREFIX = "draft:";

export interface Draft {
  key: string;
  /** When it was last saved, which also tells one tab's save from another's. */
  saved: number;
  /** False if storage refused it, so that it will be gone with the page. */
  lasting: boolean;
  script: Script;
}

export function readDraft(key: string): Draft | undefined {
  const record = readRecord(key);
  const script = asScript(record);
  return script && { key, saved: Number(record.saved), lasting: isLasting(key), script };
}

/** Newest first. */
export function listDrafts(): Draft[] {
  return recordKeys()
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => readDraft(key) ?? [])
    .sort((a, b) => b.saved - a.saved);
}

/** Whether storage still holds `draft` as this tab last read or wrote it. */
export function isUntouched(draft: Draft): boolean {
  return readRecord(draft.key).saved === draft.saved;
}

/** Saves over `previous`, unless another tab has changed that since: then both are kept. */
export function saveDraft(script: Script, previous?: Draft): Draft {
  const key =
    previous && isUntouched(previous)
      ? previous.key
      : PREFIX + crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  const saved = Date.now();
  writeRecord(key, { saved, ...script });
  return { key, saved, lasting: isLasting(key), script };
}
