// What each line has done up to a moment: how often it has run, and the values that it last gave.
import type { Line, LineRange, Summary } from "../debug-types.ts";
import { Gauge, Look } from "../generated/engine.ts";
import type { Preview } from "../types.ts";
import { NO_ITEMS, type Replay, type Visit } from "./replay.ts";
import { lookInBrief, outlineOf } from "./summaries.ts";
import { kindOf, siteOf, type Trail } from "./trail.ts";

interface Tally {
  site: number;
  count: number;
  /** The moment that followed the last one. */
  last: number;
  name: string;
  isParameter: boolean;
}

type TallyItems = [site: number, count: number, last: number, name: string, isParameter: boolean];

const MOST_KNOWN_VALUES = 10_000;

export class Lines {
  /** By a site and its count. A step changes few of them, and each takes a replay. */
  readonly #known = new Map<string, Preview | undefined>();
  /** The same for operations, by their moment. */
  readonly #summaries = new Map<number, Summary>();

  constructor(
    private readonly replay: Replay,
    private readonly trail: Trail,
    private readonly script: { file: string; source: string },
  ) {}

  #tallies(index: number): Tally[] {
    this.replay.goTo(index);
    const flat = this.replay.look<unknown[]>(Look.Writes, NO_ITEMS);
    const tallies: Tally[] = [];
    for (let at = 0; at < flat.length; at += 5) {
      const [site, count, last, name, isParameter] = flat.slice(at, at + 5) as TallyItems;
      tallies.push({ site, count, last, name, isParameter });
    }
    this.trail.learnSites(tallies.map(({ site }) => site));
    return tallies.sort((one, other) => one.last - other.last);
  }

  at(index: number, { file, from, to }: Required<LineRange>): Line[] {
    const { replay, trail, script } = this;
    if (this.#known.size > MOST_KNOWN_VALUES) this.#known.clear();
    if (this.#summaries.size > MOST_KNOWN_VALUES) this.#summaries.clear();
    const drafts = new Map<number, Draft>();
    const draftFor = (site: number) => {
      const { line, span } = trail.site(site);
      if (span.file !== file || line < from || line > to) return undefined;
      if (!drafts.has(line)) drafts.set(line, { statements: new Map(), writes: new Map() });
      return drafts.get(line);
    };

    for (const { stand, count, last } of trail.totals(index)) {
      const kind = kindOf(stand);
      const draft = (kind === "statement" || kind === "operation") && draftFor(siteOf(stand));
      if (!draft) continue;
      if (kind === "statement") {
        // The compiler may have made two copies of a statement. And one at `index` has yet to run.
        const { start } = trail.site(siteOf(stand)).span;
        draft.statements.set(start, (draft.statements.get(start) ?? 0) + count - +(last === index));
      } else if (last > (draft.operation?.index ?? -1)) draft.operation = { index: last, count };
    }
    for (const tally of this.#tallies(index)) {
      const { span } = trail.site(tally.site);
      const text = span.file === script.file ? script.source.slice(span.start, span.end) : "";
      const name = text.endsWith(`.${tally.name}`) ? text : tally.name;
      const writes = draftFor(tally.site)?.writes;
      writes?.set(name, { tally, count: (writes.get(name)?.count ?? 0) + tally.count });
    }

    const learn = (key: string) => this.#known.set(key, replay.look(Look.Value, NO_ITEMS));
    const keyOf = ({ site, count }: Tally) => `${site} ${count}`;
    const visits: Visit[] = [];
    for (const { operation, writes } of drafts.values()) {
      if (operation && !this.#summaries.has(operation.index)) {
        const summary = outlineOf(trail, operation.index);
        const look = () => this.#summaries.set(summary.index, lookInBrief(replay, summary));
        visits.push({ moment: summary.index, look });
      }
      for (const { tally } of writes.values()) {
        const onWrite = (site: number) => {
          if (site === tally.site && replay.state.gauge(Gauge.WriteCount) === tally.count)
            learn(keyOf(tally));
        };
        if (!this.#known.has(keyOf(tally))) visits.push({ moment: tally.last, onWrite });
      }
    }
    replay.tour(visits);

    const lines = Array.from(
      drafts,
      ([line, { statements, writes, operation }]): Line => ({
        line,
        count: Math.max(0, ...statements.values()),
        // A setter leaves no field to read.
        writes: [...writes].flatMap(([name, { tally, count }]) => {
          const value = this.#known.get(keyOf(tally));
          return value
            ? [{ name, value, count, index: tally.last, isParameter: tally.isParameter }]
            : [];
        }),
        ...(operation && {
          operation: {
            ...(this.#summaries.get(operation.index) as Summary),
            count: operation.count,
          },
        }),
      }),
    );
    return lines
      .filter(({ count, writes, operation }) => count > 0 || writes.length > 0 || operation)
      .sort((one, other) => one.line - other.line);
  }
}

interface Draft {
  /** Counts, by where each starts. */
  statements: Map<number, number>;
  /** By name: the latest, and the count of them all. */
  writes: Map<string, { tally: Tally; count: number }>;
  operation?: { index: number; count: number };
}
