// Turns measurements into Markdown. A ratio is a rival's time over Steep's: above 1, Steep wins.

const PER_MILLISECOND = { ms: 1, µs: 1e3, ns: 1e6 };
const ABSENT = "–";

const figure = (value) =>
  value >= 100 ? Math.round(value).toLocaleString("en") : value.toPrecision(3);
const times = (ratio) => (ratio ? `${figure(ratio)}x` : ABSENT);

function geometricMean(values) {
  const logs = values.map(Math.log);
  return Math.exp(logs.reduce((sum, log) => sum + log, 0) / logs.length);
}

/** Names to the left, figures to the right, padded so that it reads well as plain text too. */
export function markdownTable([header, ...rows]) {
  const widths = header.map((_, i) =>
    Math.max(3, ...[header, ...rows].map((row) => row[i].length)),
  );
  const pad = (cell, i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]));
  const rule = widths.map((width, i) => (i === 0 ? "-" : ":").padStart(width, "-"));
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(" | ")} |`).join("\n");
}

/** Against the fastest of `rivals` on this row; undefined if either side did not run. */
function ratio({ results }, steep, rivals, field) {
  const theirs = rivals.map((rival) => results.get(rival)?.[field]).filter(Boolean);
  const ours = results.get(steep)?.[field];
  if (ours && theirs.length > 0) return Math.min(...theirs) / ours;
}

function cells({ results }, engines, field, scale) {
  const values = engines.map((engine) => results.get(engine)?.[field]);
  return values.map((value) => (value === undefined ? ABSENT : figure(value * scale)));
}

const namesOf = (engines) => engines.map(({ name }) => name);
const withRole = (engines, wanted) => engines.filter(({ role }) => role === wanted);

const measured = (rows, field) =>
  rows.some(({ results }) => [...results.values()].some((result) => result[field]));

/** The kinds of run that have a time: the field of a result, and what a label gains. */
const runsOf = (rows) =>
  [
    { field: "ms", suffix: "" },
    { field: "warmMs", suffix: ", warm" },
  ].filter(({ field }) => measured(rows, field));

function timeTable(rows, engines, unit) {
  const peers = withRole(engines, "peer");
  const rivals = peers.length > 0 ? peers : withRole(engines, "limit");
  const steeps = rivals.length > 0 ? withRole(engines, "steep") : [];
  const rival = rivals.length === 1 ? rivals[0].name : "best peer";
  const labels = [...namesOf(engines), ...steeps.map(({ name }) => `${name} vs ${rival}`)];
  const runs = runsOf(rows);
  return markdownTable([
    [`Time, ${unit}`, ...runs.flatMap(({ suffix }) => labels.map((label) => label + suffix))],
    ...rows.map((row) => [
      row.name,
      ...runs.flatMap(({ field }) => [
        ...cells(row, engines, field, PER_MILLISECOND[unit]),
        ...steeps.map((steep) => times(ratio(row, steep, rivals, field))),
      ]),
    ]),
  ]);
}

function meanAndWorst(ratios) {
  const known = ratios.filter(Boolean);
  if (known.length === 0) return ABSENT;
  return `${times(geometricMean(known))} (${times(Math.min(...known))})`;
}

function meanTable(rows, engines) {
  const steeps = withRole(engines, "steep");
  const others = engines.filter(({ role }) => role !== "steep");
  if (steeps.length === 0 || others.length === 0) return;
  const peers = withRole(engines, "peer");
  const columns = others.map((other) => ({ name: other.name, rivals: [other] }));
  if (peers.length > 1) columns.unshift({ name: "best peer", rivals: peers });
  const groups = steeps.map((steep) => ({ name: steep.name, members: [steep] }));
  if (steeps.length > 1) groups.push({ name: "together", members: steeps });

  const line = ({ name, members }, { field, suffix }) => [
    name + suffix,
    ...columns.map(({ rivals }) =>
      meanAndWorst(rows.flatMap((row) => members.map((one) => ratio(row, one, rivals, field)))),
    ),
  ];
  return markdownTable([
    ["Geometric mean (worst)", ...columns.map(({ name }) => `vs ${name}`)],
    ...runsOf(rows).flatMap((run) => groups.map((group) => line(group, run))),
  ]);
}

function memoryTable(rows, engines) {
  if (!measured(rows, "bytes")) return;
  return markdownTable([
    ["Peak memory, MB", ...namesOf(engines)],
    ...rows.map((row) => [row.name, ...cells(row, engines, "bytes", 1e-6)]),
  ]);
}

export function report({ title, unit = "ms", engines, rounds, rows }) {
  const ran = engines.filter((engine) => rows.some(({ results }) => results.has(engine)));
  const heading = `\n### ${title}${rounds > 1 ? `, best of ${rounds}` : ""}`;
  return [heading, timeTable(rows, ran, unit), meanTable(rows, ran), memoryTable(rows, ran)]
    .filter(Boolean)
    .join("\n\n");
}
