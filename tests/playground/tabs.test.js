// The page's own state, in several simulated tabs on one storage. Unlike in a browser, the test
// decides when each tab hears of a change and when storage is full, and can try thousands of orders.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import fc from "fast-check";

const TABS = 3;

const { outputFiles } = await build({
  stdin: {
    contents: ["workspace", "drafts", "notice"]
      .map((name) => `export * from "./${name}.ts";`)
      .join(""),
    resolveDir: fileURLToPath(new URL("../../playground/state", import.meta.url)),
  },
  bundle: true,
  write: false,
  format: "iife",
  globalName: "state",
  define: { EXAMPLE_FILES: JSON.stringify([{ file: "a.tea", text: "// Tour: none" }]) },
});

/** `disk.records` has the records by key. While `disk.isFull`, none can be written. */
function storageOn(disk) {
  return Object.setPrototypeOf(disk.records, {
    getItem: (key) => disk.records[key] ?? null,
    removeItem: (key) => delete disk.records[key],
    setItem(key, value) {
      if (disk.isFull) throw new Error("full");
      disk.records[key] = value;
    },
  });
}

async function openTab(disk) {
  const listeners = {};
  const window = {
    localStorage: storageOn(disk),
    location: { hash: "", pathname: "/", search: "" },
    history: { replaceState() {} },
    addEventListener: (type, listener) => Object.assign(listeners, { [type]: listener }),
    removeEventListener() {},
    setInterval() {},
  };
  const load = new Function(...Object.keys(window), `${outputFiles[0].text}; return state`);
  const state = load(...Object.values(window));
  await state.startWorkspace();
  return { ...state, hear: () => listeners.storage() };
}

const storedOn = (disk) => Object.values(disk.records).map((json) => JSON.parse(json));
const wordsIn = ({ name, source }) => `${name} ${source}`.match(/w\d+/g) ?? [];

const ACTION = fc.record({
  kind: fc.constantFrom(
    ..."type type type rename open open new delete undo hear hear fill free".split(" "),
  ),
  tab: fc.nat(TABS - 1),
  choice: fc.nat(),
});

/** Every edit adds a word that no other has, so lost work is a missing word. */
async function play(actions, { isPrompt }) {
  const disk = { records: {}, isFull: false };
  const tabs = await Promise.all(Array.from({ length: TABS }, () => openTab(disk)));
  const typed = [];
  const discarded = new Set();
  let draftsBegun = 0;

  for (const [index, { kind, tab: number, choice }] of actions.entries()) {
    const tab = tabs[number];
    const pick = ({ value }) => value[choice % value.length];
    const listed = pick(tab.drafts);
    if (kind === "type" || kind === "rename") {
      const field = kind === "type" ? "source" : "name";
      if (!tab.draft.value) draftsBegun++;
      typed.push(`w${index}`);
      tab.edit({ [field]: `${tab.script.value[field]} w${index}` });
    } else if (kind === "delete" && listed) {
      // The user gives up what the list showed, and nothing that was added since.
      for (const word of wordsIn(listed.script)) discarded.add(word);
      tab.deleteDraft(listed);
    } else if (kind === "undo" && pick(tab.deletedDrafts)) {
      const deleted = pick(tab.deletedDrafts);
      for (const word of wordsIn(deleted.script)) discarded.delete(word);
      draftsBegun++;
      tab.undoDeletion(deleted);
    } else if (kind === "open" && listed) tab.openDraft(listed);
    else if (kind === "new") tab.openBlank();
    else if (kind === "hear") tab.hear();
    else if (kind === "fill" || kind === "free") disk.isFull = kind === "fill" && !isPrompt;

    if (isPrompt) for (const each of tabs) each.hear();
    if (tab.status.value === "saved" && (kind === "type" || kind === "rename")) {
      assert.ok(storedOn(disk).flatMap(wordsIn).includes(`w${index}`), "said to be saved");
    }
  }

  disk.isFull = false;
  for (const tab of [...tabs, ...tabs]) tab.hear();
  const stored = storedOn(disk);
  const kept = new Set(stored.flatMap(wordsIn));
  assert.deepEqual(
    typed.filter((word) => !kept.has(word) && !discarded.has(word)),
    [],
  );
  for (const tab of tabs) {
    assert.equal(tab.isSavingFailing.value, false);
    assert.equal(tab.drafts.value.length, stored.length);
    if (tab.status.value !== "saved") continue;
    const record = JSON.parse(disk.records[`steep:${tab.draft.value.key}`]);
    assert.deepEqual(wordsIn(tab.script.value), wordsIn(record));
  }
  if (isPrompt) assert.ok(stored.length <= draftsBegun, "a copy was made");
}

const holdsAlways = (options) =>
  fc.assert(
    fc.asyncProperty(fc.array(ACTION, { maxLength: 60, size: "max" }), (all) => play(all, options)),
    { seed: Number(process.env.STEEP_SEED ?? 1), numRuns: 500 },
  );

test("edits, renames and deletions lose nothing, with late news and full storage", () =>
  holdsAlways({ isPrompt: false }));

test("tabs that hear of each other's edits make no copies", () => holdsAlways({ isPrompt: true }));

test("of two saves in the same instant, the overwritten one becomes a copy", async () => {
  const disk = { records: {} };
  const first = await openTab(disk);
  first.edit({ source: "w0" });
  const second = await openTab(disk);

  const unseen = { ...disk.records };
  first.edit({ source: "w0 w1" });
  Object.assign(disk.records, unseen);
  second.edit({ source: "w0 w2" });
  first.hear();
  assert.deepEqual(
    storedOn(disk).map(({ name, source }) => `${name}: ${source}`),
    ["Tour: w0 w2", "Tour (copy): w0 w1"],
  );
  assert.match(first.notice.value, /Both are kept/);
  assert.equal(first.script.value.name, "Tour (copy)");
});
