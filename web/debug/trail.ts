// Where and how deep each moment is, for finding moments without visiting them.
//
// Only a summary of each chapter is kept. It says which chapters a search can skip, and the
// footprints of the one that it ends in are got back by replay.
import type { Filter, MomentKind } from "../debug-types.ts";
import { type SpanItems, toSpan } from "../describe.ts";
import type { Span } from "../error.ts";
import { CHAPTER_LENGTH, MomentKind as Kind, Look } from "../generated/engine.ts";
import { NO_ITEMS, type Replay } from "./replay.ts";

/** A site and a kind of moment in one number, as core/vm/timeline.h makes it. */
export type Stand = number;
export const siteOf = (stand: Stand) => Math.floor(stand / Kind.KindCount);
export const kindOf = (stand: Stand) => KINDS[stand % Kind.KindCount];

export const KINDS: Record<number, MomentKind> = {
  [Kind.Statement]: "statement",
  [Kind.Return]: "return",
  [Kind.Operation]: "operation",
  [Kind.Error]: "error",
};

export interface Site {
  line: number;
  span: Span;
}

/** If it holds at some depth, it must hold at every lesser one. */
export type Test = (stand: Stand, depth: number) => boolean;

/** What the moments of one stand come to. */
export interface Total {
  stand: Stand;
  count: number;
  last: number;
  leastDepth: number;
}

interface Summary {
  totals: Total[];
  deepest: number;
}

const MOST_KEPT_CHAPTERS = 64;

/** By stand: its count, last moment and least depth. All counts are 0 between uses. */
let scratch = new Uint32Array(3 * 1024);

/** This runs for every moment of a recording, so it makes nothing until the end. */
function summarize(footprints: Uint32Array, first: number): Summary {
  const stands: Stand[] = [];
  let rows = scratch;
  let deepest = 0;
  for (let at = 0; at < footprints.length; at += 2) {
    const row = footprints[at] * 3;
    const depth = footprints[at + 1];
    if (row >= rows.length) {
      scratch = new Uint32Array(row * 2);
      scratch.set(rows);
      rows = scratch;
    }
    if (rows[row]++ === 0) {
      stands.push(footprints[at]);
      rows[row + 2] = depth;
    } else if (depth < rows[row + 2]) rows[row + 2] = depth;
    rows[row + 1] = at;
    if (depth > deepest) deepest = depth;
  }
  const totals = stands.map((stand) => {
    const row = stand * 3;
    const count = rows[row];
    rows[row] = 0;
    return { stand, count, last: first + rows[row + 1] / 2, leastDepth: rows[row + 2] };
  });
  return { totals, deepest };
}

/** What is kept of a run's footprints as it goes on. */
export class Chapters {
  /** In moments. */
  length = 0;
  readonly summaries: Summary[] = [];
  readonly kept = new Map<number, Uint32Array>();

  add(footprints: Uint32Array): void {
    if (this.summaries.length < MOST_KEPT_CHAPTERS)
      this.kept.set(this.summaries.length, footprints.slice());
    this.summaries.push(summarize(footprints, this.length));
    this.length += footprints.length / 2;
  }
}

const chapterOf = (moment: number) => Math.floor(moment / CHAPTER_LENGTH);

export class Trail {
  readonly length: number;
  readonly #sites = new Map<number, Site>();

  constructor(
    private readonly chapters: Chapters,
    private readonly replay: Replay,
  ) {
    this.length = chapters.length;
    replay.goTo(this.length - 1);
    this.learnSites(this.totals(this.length - 1).map(({ stand }) => siteOf(stand)));
  }

  /** The replay must be at a moment by which they have all been compiled. */
  learnSites(sites: number[]): void {
    const unknown = [...new Set(sites)].filter((site) => !this.#sites.has(site));
    if (unknown.length === 0) return;
    const places = this.replay.look<[number, SpanItems][]>(Look.Sites, NO_ITEMS, unknown);
    for (const [at, [line, span]] of places.entries())
      this.#sites.set(unknown[at], { line, span: toSpan(span) });
  }

  /** That of any moment, or one that has been learnt. */
  site(site: number): Site {
    const { line, span } = this.#sites.get(site) as Site;
    return { line, span: { ...span } };
  }

  /** Whether a stand is at a place, any part of which may be left out. */
  isAt(stand: Stand, place: Pick<Filter, "file" | "line" | "start" | "end">): boolean {
    const { line, span } = this.#sites.get(siteOf(stand)) as Site;
    return (
      line === (place.line ?? line) &&
      span.start === (place.start ?? span.start) &&
      span.end === (place.end ?? span.end) &&
      span.file === (place.file ?? span.file)
    );
  }

  #footprints(chapter: number): Uint32Array {
    const { kept } = this.chapters;
    let footprints = kept.get(chapter);
    if (!footprints) {
      const count = Math.min(CHAPTER_LENGTH, this.length - chapter * CHAPTER_LENGTH);
      this.replay.goTo(chapter * CHAPTER_LENGTH + count - 1);
      footprints = this.replay.state.footprints(count).slice();
    }
    kept.delete(chapter);
    kept.set(chapter, footprints);
    if (kept.size > MOST_KEPT_CHAPTERS) kept.delete(kept.keys().next().value as number);
    return footprints;
  }

  at(moment: number): { stand: Stand; depth: number } {
    const footprints = this.#footprints(chapterOf(moment));
    const at = (moment % CHAPTER_LENGTH) * 2;
    return { stand: footprints[at], depth: footprints[at + 1] };
  }

  #search(
    from: number,
    step: 1 | -1,
    test: Test,
    mayHold: (summary: Summary) => boolean,
    last = this.length - 1,
  ): number | undefined {
    let moment = from;
    while (moment >= 0 && moment <= last) {
      const chapter = chapterOf(moment);
      const first = chapter * CHAPTER_LENGTH;
      if (mayHold(this.chapters.summaries[chapter])) {
        const footprints = this.#footprints(chapter);
        const end = Math.min(footprints.length, (last - first + 1) * 2);
        for (let at = (moment - first) * 2; at >= 0 && at < end; at += step * 2) {
          if (test(footprints[at], footprints[at + 1])) return first + at / 2;
        }
      }
      moment = step > 0 ? first + CHAPTER_LENGTH : first - 1;
    }
    return undefined;
  }

  /** The first moment that passes, starting with `from` itself. */
  find(from: number, step: 1 | -1, test: Test): number | undefined {
    return this.#search(from, step, test, ({ totals }) =>
      totals.some(({ stand, leastDepth }) => test(stand, leastDepth)),
    );
  }

  findDeeper(from: number, depth: number, last: number): number | undefined {
    return this.#search(
      from,
      1,
      (_, found) => found > depth,
      ({ deepest }) => deepest > depth,
      last,
    );
  }

  /** Of each stand, up to and including a moment. */
  totals(moment: number): Total[] {
    if (moment < 0) return [];
    const chapter = chapterOf(moment);
    const first = chapter * CHAPTER_LENGTH;
    const { summaries } = this.chapters;
    const own =
      moment === this.length - 1
        ? summaries[chapter]
        : summarize(this.#footprints(chapter).subarray(0, (moment - first + 1) * 2), first);
    const sums = new Map<Stand, Total>();
    for (const { totals } of [...summaries.slice(0, chapter), own]) {
      for (const total of totals) {
        const sum = sums.get(total.stand);
        if (!sum) sums.set(total.stand, { ...total });
        else Object.assign(sum, { count: sum.count + total.count, last: total.last });
      }
    }
    return [...sums.values()];
  }

  /** `test` must not mind the depth. */
  nth(test: Test, n: number): number | undefined {
    let left = n;
    for (const [chapter, { totals }] of this.chapters.summaries.entries()) {
      const count = countOf(totals, test);
      if (left < count)
        return this.#search(
          chapter * CHAPTER_LENGTH,
          1,
          (stand) => test(stand, 0) && left-- === 0,
          () => true,
        );
      left -= count;
    }
    return undefined;
  }

  /** The start of the statement that was running just before `moment`. */
  statementBefore(moment: number): number {
    if (moment === 0) return 0;
    const last = this.at(moment - 1);
    const most = last.depth - +(kindOf(last.stand) === "return");
    return (
      this.find(moment - 1, -1, (stand, depth) => depth <= most && kindOf(stand) === "statement") ??
      moment - 1
    );
  }
}

export function countOf(totals: Total[], test: Test): number {
  return totals.reduce((sum, { stand, count }) => (test(stand, 0) ? sum + count : sum), 0);
}
