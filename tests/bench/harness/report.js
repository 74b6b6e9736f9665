// Turns measurements into Markdown. A ratio is a rival's time over Steep's: above 1, Steep wins.

const PER_MILLISECOND = { ms: 1, µs: 1e3, ns: 1e6 };
const ABSENT = "–";

const figure = (value) =>
  value >= 100 ? Math.round(value).toLocaleString("en") : value.toPrecision(3);
const times = (ratio) => (ratio ? `${figure(ratio)}x` : ABSENT);

function geometricMean(values) {
  const logs = values.filter(Boolean).map(Math.log);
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
function ratio({ results }, steep, rivals) {
  const theirs = rivals.filter((rival) => results.has(rival)).map((rival) => results.get(rival).ms);
  if (results.has(steep) && theirs.length > 0) return Math.min(...theirs) / results.get(steep).ms;
}

function cells({ results }, engines, field, scale) {
  const values = engines.map((engine) => results.get(engine)?.[field]);
  return values.map((value) => (value === undefined ? ABSENT : figure(value * scale)));
}

const namesOf = (engines) => engines.map(({ name }) => name);
const withRole = (engines, wanted) => engines.filter(({ role }) => role === wanted);

function timeTable(rows, engines, unit) {
  const peers = withRole(engines, "peer");
  const steeps = peers.length > 0 ? withRole(engines, "steep") : [];
  return markdownTable([
    [`Time, ${unit}`, ...namesOf(engines), ...steeps.map(({ name }) => `${name} vs best peer`)],
    ...rows.map((row) => [
      row.name,
      ...cells(row, engines, "ms", PER_MILLISECOND[unit]),
      ...steeps.map((steep) => times(ratio(row, steep, peers))),
    ]),
  ]);
}

function meanTable(rows, engines) {
  const steeps = withRole(engines, "steep");
  const others = engines.filter(({ role }) => role !== "steep");
  if (steeps.length === 0 || others.length === 0) return;
  const columns = [withRole(engines, "peer"), ...others.map((other) => [other])];
  const line = (name, group) => {
    const ratios = (rivals) => rows.flatMap((row) => group.map((one) => ratio(row, one, rivals)));
    return [name, ...columns.map((rivals) => times(geometricMean(ratios(rivals))))];
  };
  return markdownTable([
    ["Geometric mean", "vs best peer", ...others.map(({ name }) => `vs ${name}`)],
    ...steeps.map((steep) => line(steep.name, [steep])),
    ...(steeps.length > 1 ? [line("together", steeps)] : []),
  ]);
}

function memoryTable(rows, engines) {
  if (!rows.some(({ results }) => [...results.values()].some(({ bytes }) => bytes))) return;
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
