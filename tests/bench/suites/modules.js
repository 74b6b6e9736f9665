// One call of each function of the steep: modules, on a thousand items and on a million.
import { reference } from "steep-lang/reference";
import { onPlatforms } from "../harness/programs.js";
import { timedProgram } from "../methods/program.js";
import * as jobs from "../modules/jobs.js";

export const onDemand = true;

const SIZES = [1000, 1000000];

const GROUPS = [
  ["steep:lists", jobs.LIST_JOBS, jobs.DATA],
  ["steep:json", jobs.JSON_JOBS, jobs.TEXTS],
  ["steep:text", jobs.TEXT_JOBS, jobs.TEXTS],
];

const shared = reference.tea.filter(({ owner }) => owner.startsWith("steep:"));
const importAll = (spell) => shared.map(spell).join("\n");
const IMPORTS = {
  tea: importAll(({ owner, name }) => `from "${owner}" import ${name}`),
  gs: importAll(({ owner, name }) => `import { ${name} } from "${owner}"`),
};

/** Spells out a job's shorthand, in which no callback's body has a parenthesis. */
function inSteep(call, size) {
  return call
    .replace(/\(?((?:t, )?x)\)? => ([^)]*)/g, "function ($1) { return $2 }")
    .replace(/#\((.*?)\)(?= \+ #|$)/g, `$1${size}`);
}

function program(name, [call, js, lua], data, size) {
  const setUp = { ...data, tea: `${IMPORTS.tea}\n${data.tea}`, gs: `${IMPORTS.gs}\n${data.gs}` };
  const bodies = {
    tea: inSteep(call, ".len"),
    gs: inSteep(call, ".length()"),
    js,
    ...(lua && { lua }),
  };
  return timedProgram(`${name}, ${size}`, size, setUp, bodies);
}

export default async function* (options) {
  for (const [title, table, data] of GROUPS) {
    for (const size of SIZES) {
      const programs = Object.entries(table).map(([name, job]) => program(name, job, data, size));
      const rounds = size > 1000 ? 1 : 3;
      yield* onPlatforms(`${title}, ${size} items`, programs, options, { unit: "µs", rounds });
    }
  }
}
