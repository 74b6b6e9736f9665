// Giving the engine to one run at a time. wasm/runs.c is the other side.
//
// A state has one stack and one budget. A paused run stays on them until another needs them, so
// runs that never overlap pay nothing for this.
import { SteepError } from "./error.ts";
import type { Account, Run } from "./run.ts";
import type { Session } from "./session.ts";

export class Stage {
  readonly #session: Session;
  /** Whose frames are on the state's stack. */
  #resident: Run | undefined;
  /** Whose spending is in its budget. */
  #account: Account | undefined;
  #lastSpare = 0;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Readies the engine for `run`. Gives whether its clock and counts are yet to begin. */
  enter(run: Run): boolean {
    const { account } = run;
    const hasMoved = this.#resident !== run && this.#makeResident(run);
    const isLoaded = this.#account === account;
    if (!isLoaded) this.closeAccount();
    // The depth limit is kept with the stack.
    this.#session.setLimits(account.settings.limits, hasMoved);
    this.#account = account;
    if (isLoaded || !account.spent) return !isLoaded;
    this.#session.machine.exports.resume(this.#session.vm, ...account.spent);
    return false;
  }

  /** Gives whether that took another stack. */
  #makeResident(run: Run): boolean {
    const { machine, vm } = this.#session;
    const other = this.#resident;
    const spare = run.spare || (other ? ++this.#lastSpare : 0);
    if (spare && !this.#session.occupying(() => machine.exports.exchange(vm, spare))) {
      throw new SteepError("memory", "the runs that are waiting fill the memory limit");
    }
    if (other) other.spare = spare;
    else if (spare) machine.exports.dropSpare(vm, spare);
    run.spare = 0;
    this.#resident = run;
    return spare !== 0;
  }

  /** Notes what has been spent, before something else uses the budget. */
  closeAccount(): void {
    const account = this.#account;
    this.#account = undefined;
    if (!account?.users) return;
    const { machine, vm } = this.#session;
    const { deadline, stepsUsed, outputUsed } = machine.exports;
    account.spent = [deadline(vm), stepsUsed(vm), outputUsed(vm)];
  }

  leave(run: Run): void {
    if (this.#resident === run) this.#resident = undefined;
    if (this.#account?.users === 0) this.#account = undefined;
  }
}
