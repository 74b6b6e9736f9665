// Versioned records in localStorage, which a browser may block, and which may be full.

const VERSION = 1;
const PREFIX = "steep:";

/** Records that storage refused. They last as long as the page, and hide the stored ones. */
const unsaved = new Map<string, object>();

function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** The record's fields; none if it is absent, damaged or of another version. */
export function readRecord(key: string): Record<string, unknown> {
  const record =
    unsaved.get(key) ?? attempt((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null"));
  return record?.version === VERSION ? record : {};
}

export function writeRecord(key: string, fields: object): void {
  const record = { version: VERSION, ...fields };
  unsaved.set(key, record);
  attempt((storage) => {
    storage.setItem(PREFIX + key, JSON.stringify(record));
    unsaved.delete(key);
  });
}

export function isLasting(key: string): boolean {
  return !unsaved.has(key);
}

export function removeRecord(key: string): void {
  unsaved.delete(key);
  attempt((storage) => storage.removeItem(PREFIX + key));
}

export function recordKeys(): string[] {
  const stored = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])];
}
