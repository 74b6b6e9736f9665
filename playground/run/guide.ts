// Shows the page around one recorded run.

import type {
  Site as CodeSite,
  Moment,
  Operation,
  Recording,
  Summary,
} from "steep-lang/debug/slim";
import { arrange, shownFrames, withoutItems } from "./boxes.ts";
import type { Execution } from "./execute.ts";
import { MAX_ITEMS } from "./protocol.ts";
import { KINDS, type Steps, stepsOf } from "./steps.ts";
import { find, passesOf, type Search } from "./targets.ts";
import { CallTree } from "./tree.ts";
import {
  type NamedList,
  type OperationView,
  type Outlook,
  type Plan,
  ROWS_PER_PAGE,
  type Route,
  type Scopes,
  type Target,
  type View,
} from "./views.ts";

/** A list stored into this often is probably being sorted by hand. */
const STORES_OF_A_SORT = 12;
/** Counting them takes a replay, which a longer run would make felt. */
const LONGEST_SURVEYED = 30_000;
const MOST_LISTS = 50;

function scopesOf(moment: Moment): Scopes {
  const frames = shownFrames(moment).map((frame) => {
    const { name, variables } = moment.frames[frame];
    const bare = variables.map(({ name, value }) => ({ name, value: withoutItems(value) }));
    return { name, frame, variables: bare };
  });
  return { index: moment.index, frames };
}

/** The innermost first, as that is the one that a name means. */
function listsIn({ frames }: Scopes): NamedList[] {
  return frames
    .toReversed()
    .flatMap(({ variables }) => variables)
    .flatMap(({ name, value: { type, id } }) => (type === "list" && id ? { id, name } : []));
}

export class Guide {
  readonly ticket: number;
  readonly recording: Recording;
  readonly tree: CallTree;
  readonly #execution: Execution;
  readonly #sites: CodeSite[];
  readonly #end: Scopes;
  #steps: { key: string; steps: Steps } | undefined;
  readonly #storeCounts = new Map<number, number>();

  /** Gives nothing for a recording with no moments. */
  static async of(execution: Execution, ticket: number): Promise<Guide | undefined> {
    const { recording } = execution;
    if (!recording?.length) return undefined;
    const end = scopesOf(await recording.at(recording.length - 1, { maxItems: 0 }));
    return new Guide(execution, recording, ticket, await recording.sites(), end);
  }

  private constructor(
    execution: Execution,
    recording: Recording,
    ticket: number,
    sites: CodeSite[],
    end: Scopes,
  ) {
    this.ticket = ticket;
    this.recording = recording;
    this.tree = new CallTree(recording);
    this.#execution = execution;
    this.#sites = sites;
    this.#end = end;
  }

  get hasOperations(): boolean {
    return this.#sites.some(({ kind }) => kind === "operation");
  }

  /** Whether any moment is inside a call. */
  async hasCalls(): Promise<boolean> {
    return (await this.recording.calls({ count: 0 })).next !== undefined;
  }

  async lastLine(): Promise<number> {
    return (await this.recording.summarize([this.#end.index]))[0].line;
  }

  #routeOf({ grain, list, showsReads }: Route): Route {
    const isNarrowable = grain === "operations" && this.hasOperations;
    return isNarrowable ? { grain, list, showsReads } : { grain: "statements", showsReads: true };
  }

  async #search(wanted: Route, from: number): Promise<Search> {
    const { recording } = this;
    const { file, errorIndex } = this.#execution;
    const route = this.#routeOf(wanted);
    const key = JSON.stringify(route);
    if (this.#steps?.key !== key) this.#steps = { key, steps: await stepsOf(recording, route) };
    const { steps } = this.#steps;
    return { recording, file, errorIndex, sites: this.#sites, grain: route.grain, steps, from };
  }

  /** The list that the last run was narrowed to has another id in this one, so it goes by name. */
  async open({ outlook, targets }: Plan): Promise<View> {
    const search = await this.#search({ ...outlook, list: undefined }, 0);
    let index = 0;
    // A cursor leads to the pass nearest to where the later targets do.
    for (const target of targets.toReversed()) {
      index = (await find({ ...search, from: index }, target)) ?? index;
    }
    const name = index === search.errorIndex ? undefined : outlook.list?.name;
    const here = name ? listsIn(scopesOf(await this.recording.at(index, { maxItems: 0 }))) : [];
    const list = [...here, ...listsIn(this.#end)].find((found) => found.name === name);
    return this.#view({ ...outlook, list, opened: {} }, index);
  }

  async go(outlook: Outlook, from: number, target: Target): Promise<View | undefined> {
    const index = await find(await this.#search(outlook, from), target);
    return index === undefined ? undefined : this.#view(outlook, index);
  }

  async rows(route: Route, page: number): Promise<Summary[]> {
    const { steps } = await this.#search(route, 0);
    return this.recording.summarize(await steps.slice(page * ROWS_PER_PAGE, ROWS_PER_PAGE));
  }

  async #isOftenStored(list: number | undefined): Promise<boolean> {
    if (list === undefined || this.recording.length > LONGEST_SURVEYED) return false;
    const count =
      this.#storeCounts.get(list) ??
      (await this.recording.findOperations({ list, isStore: true })).length;
    this.#storeCounts.set(list, count);
    return count >= STORES_OF_A_SORT;
  }

  /** Those of the call that returned just before the moment, if one did. */
  async #parametersBefore({ index, frames }: Moment): Promise<string[] | undefined> {
    const [{ kind, depth }] = await this.recording.summarize([index - 1]);
    if (kind !== "return" || depth <= frames.length) return undefined;
    return (await this.recording.callAt(index - 1)).args.map(({ name }) => name);
  }

  async #complete(operation: Operation, moment: Moment): Promise<OperationView> {
    const { before, result, marks, callCount } = operation;
    let { after } = operation;
    // A callback that changes the items leaves the list itself as it was.
    if (!after && before?.id && marks.changed.length > 0) {
      after = await this.recording.inspect(
        moment.index,
        { id: before.id },
        { offset: before.offset },
      );
    }
    return {
      ...operation,
      after,
      parameters: callCount > 0 ? await this.#parametersBefore(moment) : undefined,
      isOftenStored: await this.#isOftenStored((before ?? result)?.id),
    };
  }

  async #view(outlook: Outlook, index: number): Promise<View> {
    const { recording, ticket } = this;
    const { script, file, outputUpTo } = this.#execution;
    const { isAsOf, offset, resultOffset, opened } = outlook;
    const { steps, grain } = await this.#search(outlook, index);
    const moment = await recording.at(index, { maxItems: MAX_ITEMS, offset, resultOffset });
    const { kind, line, span, operation, output } = moment;
    const lines = await recording.lines(isAsOf ? index : this.#end.index);
    const here = scopesOf(moment);
    const isOwn = span.file === file;
    const upToHere = await steps.countTo(index);
    const printed = output.stdout + output.stderr;
    const lists = [...listsIn(this.#end), ...listsIn(here)];
    return {
      ticket,
      index,
      kind,
      line,
      span,
      value: moment.value && withoutItems(moment.value),
      route: this.#routeOf(outlook),
      position: upToHere - 1,
      isStep:
        KINDS[grain].includes(kind) && upToHere > (index > 0 ? await steps.countTo(index - 1) : 0),
      stepCount: steps.count,
      site: {
        kind,
        start: span.start,
        end: span.end,
        pass: (await recording.count(passesOf(moment), index)) - 1,
        file: isOwn ? undefined : span.file,
      },
      passCount: await recording.count(passesOf(moment)),
      text: isOwn ? script.source.slice(span.start, span.end) : "",
      frames: await arrange(recording, moment, lines, { opened, grain }),
      summary: (await recording.summarize([index]))[0],
      operation: operation && (await this.#complete(operation, moment)),
      holders: moment.objects.map(({ id, type, names, heldBy, holdsItself }) => ({
        id,
        type,
        names,
        heldBy,
        holdsItself,
      })),
      // In a recursion every frame has pointers of the same names.
      pointers: moment.pointers.filter(
        ({ list, frame }, _, all) => frame === all.find((first) => first.list === list)?.frame,
      ),
      lists: [...new Map(lists.toReversed().map((list) => [`${list.name}`, list])).values()]
        .reverse()
        .slice(0, MOST_LISTS),
      isAsOf,
      lines,
      scopes: isAsOf ? here : this.#end,
      printed,
      output: isAsOf ? outputUpTo(printed) : undefined,
    };
  }
}
