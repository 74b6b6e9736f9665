// Versioned records in localStorage, which a browser may block, and which may be full.

import { isEmbedded } from "../embedding.ts";

const VERSION = 1;
const PREFIX = "steep:";

function attempt<T>(use: (storage: Storage) => T): T | undefined {
  if (isEmbedded) return undefined; // The records belong to the visitor, and not to the page.
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** The record's fields; none if it is absent, damaged or of another version. */
export function readRecord(key: string): Record<string, unknown> {
  const record = attempt((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null"));
  return record?.version === VERSION ? record : {};
}

/** Also true for a record that cannot be read. */
export function hasRecord(key: string): boolean {
  return attempt((storage) => storage.getItem(PREFIX + key) !== null) ?? false;
}

/** False if storage refused it. */
export function writeRecord(key: string, fields: object): boolean {
  const written = attempt((storage) => {
    storage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, ...fields }));
    return true;
  });
  return written ?? false;
}

export function removeRecord(key: string): void {
  attempt((storage) => storage.removeItem(PREFIX + key));
}

export function recordKeys(): string[] {
  const keys = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length));
}

/** Calls `listener` whenever another tab may have changed a record. */
export function watchRecords(listener: () => void): void {
  // A page that was frozen, or kept for the Back button, has heard of no changes meanwhile.
  for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, listener);
}
