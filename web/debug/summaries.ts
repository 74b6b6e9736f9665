// Many moments at once, each in brief: for a host that lists them, or picks some out.
import type { Access, OperationFilter, Site, Summary } from "../debug-types.ts";
import { misuse } from "../error.ts";
import { Gauge, Look, Stop, Usage } from "../generated/engine.ts";
import { NO_ITEMS, type Replay } from "./replay.ts";
import { kindOf, siteOf, type Trail } from "./trail.ts";

const ACCESSES: Record<number, Access> = {
  [Usage.Read]: "read",
  [Usage.Make]: "make",
  [Usage.Change]: "change",
};

/** What the footprints alone say. Finding them may take a replay, so not during another. */
export function outlineOf(trail: Trail, index: number): Summary {
  const { stand, depth } = trail.at(index);
  return { index, kind: kindOf(stand), depth, ...trail.site(siteOf(stand)) };
}

/** Completes an outline. The replay must have stopped at its moment. */
export function lookInBrief(replay: Replay, outline: Summary): Summary {
  const isOperation = outline.kind === "operation";
  const { access, ...brief } = replay.look<{ access: number }>(Look.Brief, NO_ITEMS, isOperation);
  return Object.assign(outline, brief, isOperation && { access: ACCESSES[access] });
}

export function summarize(replay: Replay, trail: Trail, indexes: number[]): Summary[] {
  const summaries = indexes.map((index) => outlineOf(trail, index));
  replay.tour(
    summaries
      .filter(({ kind }) => kind !== "statement")
      .map((summary) => ({ moment: summary.index, look: () => lookInBrief(replay, summary) })),
  );
  return summaries;
}

export function sitesOf(trail: Trail): Site[] {
  // The compiler may have made two copies of a statement.
  const sites = new Map<string, Site>();
  for (const { stand, count } of trail.totals(trail.length - 1)) {
    const site = { kind: kindOf(stand), ...trail.site(siteOf(stand)) };
    const key = JSON.stringify(site);
    sites.set(key, { ...site, count: count + (sites.get(key)?.count ?? 0) });
  }
  return [...sites.values()];
}

export function surveyOperations(
  replay: Replay,
  last: number,
  { list, access = Object.values(ACCESSES), isStore }: OperationFilter,
): number[] {
  const accesses = [access].flat();
  for (const name of accesses)
    if (!Object.values(ACCESSES).includes(name)) misuse(`no access is called "${name}"`);
  const { state } = replay;
  const matches = () =>
    (list === undefined || state.gauge(Gauge.List) === list || state.gauge(Gauge.Value) === list) &&
    accesses.includes(ACCESSES[state.gauge(Gauge.Access)]) &&
    (isStore === undefined || isStore === Boolean(state.gauge(Gauge.IsStore)));
  const found: number[] = [];
  const aim = () => {
    state.exports.survey(state.vm);
    replay.aim(last);
  };
  replay.run(replay.checkpoints[0], aim, (stop) => {
    if (stop === Stop.Surveyed && matches()) found.push(state.passed - 1);
    return stop === Stop.Moment;
  });
  return found;
}
