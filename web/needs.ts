// Fetching what a built-in needs before it can go on: see core/library/system/waiting.h.
import { misuse } from "./error.ts";
import { Need, Readiness } from "./generated/engine.ts";
import type { Run } from "./run.ts";
import { isThenable, type Session } from "./session.ts";

/** How long a run waits before it looks again at a module that another is loading. */
const TURN_MS = 2;

export class Needs {
  readonly #session: Session;
  /** What `modules` has given, until the engine takes it. */
  readonly #sources = new Map<string, unknown>();
  /** So that runs which import one module at once fetch it once. */
  readonly #fetches = new Map<string, Promise<unknown>>();

  constructor(session: Session) {
    this.#session = session;
  }

  /** `run` is given only if it may wait. */
  meet(need: Need, name: string, amount: number, run: Run | undefined): Readiness {
    if (need === Need.Input) return this.#fetchLine(amount, run);
    if (need === Need.Module) return this.#fetchModule(name, run);
    if (!run) misuse(`a run that is waiting has yet to load "${name}": use evalAsync or callAsync`);
    run.wait = { promise: new Promise((resolve) => setTimeout(resolve, TURN_MS)) };
    return Readiness.Later;
  }

  #fetchLine(amount: number, run: Run | undefined): Readiness {
    const session = this.#session;
    const { nextLine } = session.settings;
    if (!nextLine || session.world.input.has(amount)) return Readiness.Now;
    session.flush(false);
    const add = (line: unknown) => session.world.input.add(line, session.heapLimit);
    const line = session.locked("`grant.stdin`", nextLine);
    if (!isThenable(line)) {
      add(line);
      return Readiness.AskAgain;
    }
    const promise = session.expect(line, run, "`grant.stdin`").then(add);
    promise.catch(() => {});
    (run as Run).wait = { promise };
    return Readiness.Later;
  }

  #fetchModule(name: string, run: Run | undefined): Readiness {
    if (this.#sources.has(name)) return Readiness.Now;
    const session = this.#session;
    session.flush(false);
    const { findModule } = session.settings;
    const fetch = this.#fetches.get(name);
    const found = fetch ?? session.locked("`modules`", () => findModule(name));
    if (!isThenable(found)) {
      this.#sources.set(name, found);
      return Readiness.Now;
    }
    const promise = session.expect(found, run, "`modules`");
    (run as Run).wait = { promise: fetch ?? this.#keep(name, promise) };
    return Readiness.Later;
  }

  #keep(name: string, source: Promise<unknown>): Promise<unknown> {
    // One that has been forgotten meanwhile may be out of date.
    const end = () => this.#fetches.get(name) === fetch && this.#fetches.delete(name);
    const fetch: Promise<unknown> = source.then((text) => end() && this.#sources.set(name, text));
    fetch.catch(end);
    this.#fetches.set(name, fetch);
    return fetch;
  }

  takeSource(name: string): string[] | undefined {
    const source = this.#sources.get(name);
    this.#sources.delete(name);
    if (source === undefined || source === null) return undefined;
    if (typeof source === "string") return [source];
    misuse(`the source of the module "${name}" must be a string`);
  }

  forget(name: string): void {
    this.#sources.delete(name);
    this.#fetches.delete(name);
  }

  /** A fetch that never settles must not hold up the runs after those that gave up on it. */
  forgetAll(): void {
    this.#sources.clear();
    this.#fetches.clear();
  }
}
