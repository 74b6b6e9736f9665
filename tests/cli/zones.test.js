// The native reader of time zone files, against Node's own zone data and against made-up files.
import assert from "node:assert/strict";
import { it } from "node:test";
import { folder, isNative, printed, steep, write } from "./support.js";

function offsets(zone, instants, env) {
  const source = `import "ghost:date"
    for (t in [${instants}]) { console.log(date.zoneOffset(date.inTimeZone(date.fromUnix(t), "${zone}"))) }`;
  return steep(["-l", "ghost"], { input: source, env });
}

const readsFiles = { skip: !isNative && "its zones are those of Intl" };
const lines = (numbers) => printed(numbers.map((number) => `${number}\n`).join(""));
const seconds = (text) => Date.parse(text) / 1000;

it("agrees with Intl on listed changes and, far ahead, on the closing rule", () => {
  const zones = [
    "America/New_York",
    "Europe/Dublin",
    "Australia/Lord_Howe",
    "Asia/Kolkata",
    "Pacific/Chatham",
    "America/Santiago",
    "Etc/GMT+5",
  ];
  const everyFewHours = (year) =>
    Array.from({ length: 1250 }, (_, i) => seconds(`${year}`) + i * 7 * 3600);
  const instants = [1985, 2016, 2104].flatMap(everyFewHours);
  for (const timeZone of zones) {
    const format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
    const expected = instants.map((instant) => {
      const [, sign = "+", hours = 0, minutes = 0] = format
        .format(instant * 1000)
        .match(/GMT(?:([+-])(\d+):(\d+))?/);
      return Number(`${sign}1`) * (hours * 3600 + minutes * 60);
    });
    assert.deepEqual(offsets(timeZone, instants), lines(expected), timeZone);
  }
});

/** A file with no changes and one type, so that the rule decides. */
function zoneFile(rule) {
  const section = Buffer.alloc(44 + 6 + 1);
  section.write("TZif2");
  section.writeUInt32BE(1, 36);
  section.writeUInt32BE(1, 40);
  return Buffer.concat([section, section, Buffer.from(`\n${rule}\n`)]);
}

it("changes at the very second that each form of rule names", readsFiles, () => {
  for (const [rule, change, before, after] of [
    ["AAA-1BBB,M3.5.0,M10.5.0/3", "2024-03-31T01:00Z", 3600, 7200],
    ["AAA-1BBB,M3.5.0,M10.5.0/3", "2024-10-27T01:00Z", 7200, 3600],
    ["<-02>2<-01>,M3.5.0/-1,M10.5.0/0", "2024-03-31T01:00Z", -7200, -3600],
    ["AAA0BBB-0:30:15,J60/0,J300", "2024-03-01T00:00Z", 0, 1815],
    ["AAA0BBB,J59/26,J300", "2024-02-29T02:00Z", 0, 3600],
    ["AAA+0BBB,59/0,300", "2024-02-29T00:00Z", 0, 3600],
  ]) {
    write("Made_Up", zoneFile(rule));
    const instants = [seconds(change) - 1, seconds(change)];
    assert.deepEqual(offsets("Made_Up", instants, { TZDIR: folder }), lines([before, after]), rule);
  }
});

it("knows no zone in a broken file, a folder or another place", readsFiles, () => {
  write("zones/Cut", zoneFile("AAA0").subarray(0, 90));
  write("zones/Text/Note", "Not a zone, though long enough to hold the header of one.");
  write("zones/Short", zoneFile("AAA0").subarray(0, 100));
  // With no rule the first type decides, and here it has no name.
  write("zones/Nameless", zoneFile("").fill(9, 51 + 49, 51 + 50));
  write("Outside", zoneFile("AAA0"));
  for (const zone of [
    "Cut",
    "Short",
    "Nameless",
    "Text",
    "Text/Note",
    "Absent",
    "../Outside",
    `${folder}/Outside`,
  ]) {
    assert.match(offsets(zone, [0], { TZDIR: `${folder}/zones` }).stderr, /^value error/, zone);
  }
});

it("takes Tea's local time from TZ", () => {
  const code = "import time; print(time.format('%H:%M %Z', 1720000000))";
  const times = {
    "Europe/Paris": "11:46 CEST",
    "Europe/London": "10:46 BST",
    "America/Chicago": "04:46 CDT",
    "America/Sao_Paulo": "06:46 -03",
    "Asia/Kathmandu": "15:31 +0545",
    "Asia/Kolkata": "15:16 IST",
    "Asia/Tokyo": "18:46 JST",
    "Pacific/Auckland": "21:46 NZST",
  };
  for (const [TZ, time] of Object.entries(times))
    assert.deepEqual(steep(["-e", code], { env: { TZ } }), printed(`${time}\n`));
});

it("says so when there are no zone files, and ignores an empty TZDIR", readsFiles, () => {
  const { stderr } = offsets("Europe/Oslo", [0], { TZDIR: `${folder}/nowhere` });
  assert.match(stderr, /no time zone files in .*nowhere: install tzdata/);
  assert.deepEqual(offsets("Europe/Oslo", [0], { TZDIR: "" }), lines([3600]));
});

it("counts Ireland's summer as summer", () => {
  const code =
    "import time; print([1705000000, 1720000000].map((t) => time.format('*t', t).isdst))";
  for (const TZ of ["Europe/Dublin", "Europe/London"])
    assert.deepEqual(steep(["-e", code], { env: { TZ } }), printed("[false, true]\n"));
});
