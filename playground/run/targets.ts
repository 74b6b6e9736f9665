// Finds the moment that a target means.

import type { Site as CodeSite, Filter, Recording } from "steep-lang/debug/slim";
import { clamp } from "../format.ts";
import { KINDS, type Steps } from "./steps.ts";
import type { Grain, Site, Target } from "./views.ts";

/** How many operations a fresh script's opening is looked for among. */
const OPENING_REACH = 24;

export interface Search {
  recording: Recording;
  file: string;
  sites: CodeSite[];
  errorIndex: number | undefined;
  grain: Grain;
  steps: Steps;
  /** The moment on show. */
  from: number;
}

/** Matches every pass through one stretch of code. */
export function passesOf({ kind, span }: Pick<CodeSite, "kind" | "span">): Filter {
  return { kind, file: span.file, start: span.start, end: span.end };
}

/** The item with the least cost. A later number of a cost only breaks a tie. */
function least<T>(items: T[], costOf: (item: T) => number[]): T | undefined {
  let best: { item: T; cost: number[] } | undefined;
  for (const item of items) {
    const cost = costOf(item);
    const differs = cost.findIndex((part, at) => part !== best?.cost[at]);
    if (!best || cost[differs] < best.cost[differs]) best = { item, cost };
  }
  return best?.item;
}

async function stepAt({ steps }: Search, position: number): Promise<number | undefined> {
  return (await steps.slice(clamp(position, 0, steps.count - 1), 1))[0];
}

/** The first operation that has more to show than a literal, and that is not inside a callback. */
async function opening(search: Search): Promise<number> {
  if (search.grain === "statements") return 0;
  const first = await search.recording.summarize(await search.steps.slice(0, OPENING_REACH));
  const isDull = (op?: string) => op === undefined || op === "literal";
  return least(first, ({ op, frame }) => [+isDull(op), +(frame === "<anonymous>")])?.index ?? 0;
}

/** An edit may have moved the ends of the site a little, or made it run less often. */
async function atSite({ recording, sites, file }: Search, site: Site) {
  const found = least(
    sites.filter(({ span }) => span.file === (site.file ?? file)),
    ({ kind, span }) => [
      +(kind !== site.kind),
      Math.abs(span.start - site.start) + Math.abs(span.end - site.end),
    ],
  );
  return found && recording.nth(passesOf(found), clamp(site.pass, 0, found.count - 1));
}

/** Of the tightest code at or nearest to the cursor, the pass nearest to the moment on show. */
async function atCursor(search: Search, line: number, offset: number) {
  const { recording, sites, file, grain, from } = search;
  const distance = ({ span }: CodeSite) => Math.max(0, span.start - offset, offset - span.end);
  const isCandidate = (site: CodeSite) =>
    grain === "operations"
      ? KINDS.operations.includes(site.kind) && (site.line === line || distance(site) === 0)
      : site.kind === "statement" && site.line === line;
  const site = least(
    sites.filter((site) => site.span.file === file && isCandidate(site)),
    (site) => [distance(site), site.span.end - site.span.start],
  );
  if (!site) return undefined;
  const around = [
    await recording.next(from - 1, passesOf(site)),
    await recording.previous(from, passesOf(site)),
  ];
  return least(
    around.filter((index) => index !== undefined),
    (index) => [Math.abs(index - from)],
  );
}

async function printerOf({ recording }: Search, offset: number) {
  const passed = { stdout: 0, stderr: 0 };
  for (const { stream, text } of recording.outputAt(recording.length - 1)) {
    const within = offset - passed.stdout - passed.stderr;
    if (within < text.length) return recording.printedAt(passed[stream] + within, stream);
    passed[stream] += text.length;
  }
  return undefined;
}

async function nearestPrinter(search: Search, backwards: boolean) {
  const { recording, from } = search;
  const printedBy = (index: number) =>
    recording.outputAt(index).reduce((sum, { text }) => sum + text.length, 0);
  if (backwards) return printedBy(from) > 0 ? printerOf(search, printedBy(from) - 1) : undefined;
  const next = await printerOf(search, printedBy(from));
  if (next === undefined || next > from) return next;
  // The statement on show is the next to print, so look past its end.
  const past = await recording.step(from, "over", { kind: ["statement", "return"] });
  return past === undefined ? undefined : printerOf(search, printedBy(past));
}

export async function find(search: Search, target: Target): Promise<number | undefined> {
  const { recording, steps, grain, from } = search;
  switch (target.to) {
    case "opening":
      return opening(search);
    case "error":
      return search.errorIndex;
    case "here":
      return from;
    case "nearest step":
      return (await stepAt(search, from > 0 ? await steps.countTo(from - 1) : 0)) ?? from;
    case "moment":
      return target.index;
    case "position":
      return stepAt(search, target.position);
    case "step": {
      const { how, backwards } = target;
      if (how === "into" && !backwards) return stepAt(search, await steps.countTo(from));
      if (how === "into") return stepAt(search, from > 0 ? (await steps.countTo(from - 1)) - 1 : 0);
      // To step over a statement is also to step over its operations.
      const kind = KINDS[grain].filter((kind) => grain === "operations" || kind !== "operation");
      return recording.step(from, how, { backwards, kind });
    }
    case "pass": {
      const [here] = await recording.summarize([from]);
      return recording[target.backwards ? "previous" : "next"](from, passesOf(here));
    }
    case "site":
      return atSite(search, target.site);
    case "operation":
      return target.seq < 0 ? undefined : recording.findOperation(target.seq);
    case "cursor":
      return atCursor(search, target.line, target.offset);
    case "origin":
      return (await recording.lastWrite(target.at, target.place))?.index;
    case "printing":
      return nearestPrinter(search, target.backwards);
    case "printer":
      return printerOf(search, target.offset);
  }
}
