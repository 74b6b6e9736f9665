// Which host function is calling back, after an `await` has left no trace of it on the stack.
//
// A callback that queued behind the run that waits for it would never start. A function that the
// script passed to the host function is recognised anywhere. For any other call JavaScript has no
// standard way to tell, but Node, Deno and Bun have AsyncLocalStorage.
import type { HostCall } from "./calls.ts";
import type { Run } from "./run.ts";
import { isThenable } from "./session.ts";

/** A host call, by its run and its number. */
type Context = [Run, number];

interface Storage {
  run<T>(context: Context, work: () => T): T;
  getStore(): Context | undefined;
  disable(): void;
}

interface Process {
  getBuiltinModule?(name: "async_hooks"): { AsyncLocalStorage: new () => Storage };
}

let storage: Storage | null | undefined;
/** While the storage is in use, Node may run a hook for every promise of the application. */
const users = new Set<Run>();
/** Functions that last gave no promise, and so are not worth that cost. */
const immediate = new WeakSet<object>();

function openStorage(): Storage | null {
  const { process } = globalThis as { process?: Process };
  const hooks = process?.getBuiltinModule?.("async_hooks");
  return hooks ? new hooks.AsyncLocalStorage() : null;
}

/** Makes the call so that `Callers.find` knows its callbacks. */
export function callTracked(run: Run, { fn, self, args, number }: HostCall): unknown {
  if (storage === undefined) storage = openStorage();
  if (!storage || immediate.has(fn)) {
    const result = Reflect.apply(fn, self, args);
    if (isThenable(result)) immediate.delete(fn);
    return result;
  }
  users.add(run);
  const result = storage.run([run, number], () => Reflect.apply(fn, self, args));
  if (!isThenable(result)) immediate.add(fn);
  return result;
}

/** For a run that has ended. */
export function forgetCaller(run: Run): void {
  if (users.size > 0 && users.delete(run) && users.size === 0) storage?.disable();
}

/** A run that a host function asked for before it returned. */
interface Request {
  call: number;
  caller?: Run;
}

/** The runs of one instance that are waiting for a host function. */
export class Callers {
  /** Each stays from its first such wait to its end. */
  readonly #runs = new Set<Run>();
  readonly #byWrapper = new Map<unknown, Run[]>();
  #requests: Request[] = [];

  /** It gets a caller if the host call in progress, which has that number, turns out to wait. */
  request(call: number): Request {
    const request = { call };
    if (this.#requests.push(request) === 1) {
      queueMicrotask(() => {
        this.#requests = [];
      });
    }
    return request;
  }

  add(run: Run): void {
    const call = run.wait?.call;
    if (!call) return;
    this.#runs.add(run);
    for (const request of this.#requests) if (request.call >= call.number) request.caller ??= run;
    if (!call.wrappers) return;
    for (const wrapper of call.wrappers) {
      if (!this.#byWrapper.get(wrapper)?.push(run)) this.#byWrapper.set(wrapper, [run]);
    }
  }

  /** For a run that has ended. */
  forget(run: Run): void {
    this.#runs.delete(run);
  }

  /** For a run whose wait is about to end. */
  remove(run: Run): void {
    const wrappers = run.wait?.call?.wrappers;
    if (!wrappers) return;
    for (const wrapper of wrappers) {
      const runs = this.#byWrapper.get(wrapper) as Run[];
      runs.splice(runs.indexOf(run), 1);
      if (runs.length === 0) this.#byWrapper.delete(wrapper);
    }
  }

  /** The run for which this is the moment of a callback, if that can be known. */
  find(callee: unknown): Run | undefined {
    if (this.#runs.size === 0) return undefined;
    const [run, call] = storage?.getStore() ?? [];
    if (run && this.#runs.has(run) && run.wait?.call?.number === call) return run;
    // Of several calls that were given one function, each most likely calls it once, in turn.
    const runs = this.#byWrapper.get(callee);
    const caller = runs?.find(({ wait }) => !wait?.hasCalledBack) ?? runs?.at(-1);
    if (caller?.wait) caller.wait.hasCalledBack = true;
    return caller;
  }

  /** Where nothing can tell, a call that could be a callback is better taken for one than refused. */
  guess(): Run | undefined {
    for (const run of this.#runs) {
      if (run.wait?.call && run.holdsQueue && !users.has(run)) return run;
    }
    return undefined;
  }
}
