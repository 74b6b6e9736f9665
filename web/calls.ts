// A script's calls into JavaScript. wasm/calls.c is the other side.
//
// Most are made at once, from inside wasm. The run pauses for a promise, and for a call that is
// nested in many others, so that recursion through host functions does not pile up wasm's frames.
import { callTracked } from "./callers.ts";
import { classNameOf } from "./exposure.ts";
import { Access, Answer } from "./generated/engine.ts";
import { isWrapper } from "./handles.ts";
import type { Hosted } from "./hosted.ts";
import { MemberUse, MISSING } from "./members.ts";
import { readMessage } from "./reader.ts";
import type { Run } from "./run.ts";
import { isThenable, type Session } from "./session.ts";
import type { AnyFunction } from "./wire.ts";
import type { Message, Source } from "./writer.ts";

const DEEPEST_DIRECT_CALL = 4;

export interface HostCall {
  fn: AnyFunction;
  self: object | undefined;
  args: unknown[];
  /** The script's functions and refs among them, at any depth. */
  wrappers: object[] | undefined;
  isGuarded: boolean;
  /** Its place in the order of calls, once it has been made. */
  number: number;
}

const RESULT: Source = { names: () => "result" };
const GUARDED_RESULT: Source = { ...RESULT, isGuarded: true };

/** Every call passes through here, and V8 reaches `#private` fields more slowly. */
export class HostCalls {
  /** Counts the calls, so that a run can tell what was started during which. */
  count = 0;
  private readonly uses: (MemberUse | undefined)[] = [undefined];

  constructor(private readonly session: Session) {}

  addMember(name: string, access: Access): number {
    return this.uses.push(new MemberUse(name, access)) - 1;
  }

  /** See `js_call` in wasm/calls.c. */
  serve(
    number: number,
    member: number,
    address: number,
    count: number,
    result: number,
    canPause: boolean,
  ): Answer {
    const { session } = this;
    try {
      const hosted = session.handles.hosted.all[number] as Hosted;
      const use = this.uses[member];
      const wrappers = count < 0 ? [] : undefined;
      const args = this.readArguments(address, count, wrappers);
      session.flush(false);
      let fn: unknown = hosted.value;
      if (use) {
        const refusal = use.refusal(hosted);
        if (refusal) return this.reply(session.failure(refusal));
        if (use.access === Access.Write)
          return this.answer(use.write(hosted, args[0]), result, RESULT);
        fn = use.read(hosted);
        if (fn === MISSING) return Answer.Missing;
        if (use.access === Access.Read) return this.answerRead(fn, result, hosted, use);
        if (typeof fn !== "function" || isWrapper(fn)) {
          this.reply(session.success(fn, GUARDED_RESULT));
          return Answer.Callee;
        }
      }
      const self = use ? hosted.value : hosted.self;
      const call = {
        fn: fn as AnyFunction,
        self,
        args,
        wrappers,
        isGuarded: hosted.isGuarded,
        number: 0,
      };
      // A slice of time is long enough to fill the heap with the callbacks of such calls.
      const mustWait = session.mayWait && session.relief.isDue;
      if (canPause && (mustWait || session.depth > DEEPEST_DIRECT_CALL)) {
        session.postpone(call, mustWait);
        return Answer.Pause;
      }
      const value = this.make(call);
      if (this.waitsFor(value, call, canPause)) return Answer.Pause;
      return this.answer(value, result, sourceOf(call));
    } catch (error) {
      return this.reply(session.failure(session.blame(error)));
    }
  }

  /** For a call that was postponed. Gives the reply, or nothing if there is a promise to wait for. */
  makeLater(call: HostCall): Message | undefined {
    try {
      // Recursion through a host function piles up these frames, so it goes by the shortest way.
      const value = this.session.mayWait
        ? this.make(call)
        : Reflect.apply(call.fn, call.self, call.args);
      return this.replyLater(call, value);
    } catch (error) {
      return this.session.failure(this.session.blame(error));
    }
  }

  private replyLater(call: HostCall, value: unknown): Message | undefined {
    return this.waitsFor(value, call, true)
      ? undefined
      : this.session.success(value, sourceOf(call));
  }

  private readArguments(address: number, count: number, wrappers: object[] | undefined): unknown[] {
    const { machine, handles } = this.session;
    if (count < 0) return readMessage(machine.views, address, handles, wrappers) as unknown[];
    const { words } = machine.views;
    const args = new Array<unknown>(count);
    for (let i = 0; i < count; i++) args[i] = words[(address >>> 3) + i];
    return args;
  }

  private make(call: HostCall): unknown {
    const { run, mayWait, settings } = this.session;
    call.number = ++this.count;
    // Without an instance to hand, a host function can call back only what it was given.
    const mayCallBack =
      mayWait && (call.wrappers?.length || (run?.holdsQueue && settings.isPublic));
    return run && mayCallBack
      ? callTracked(run, call)
      : Reflect.apply(call.fn, call.self, call.args);
  }

  private waitsFor(value: unknown, call: HostCall, canPause: boolean): boolean {
    if (!isThenable(value)) return false;
    const { session } = this;
    const run = canPause && session.mayWait ? session.run : undefined;
    const promise = session.expect(value, run, "a host function");
    (run as Run).wait = { promise, source: sourceOf(call), call };
    return true;
  }

  private answerRead(value: unknown, result: number, { value: holder }: Hosted, use: MemberUse) {
    if (typeof value === "number") return this.answer(value, result, RESULT);
    const names = () => `${classNameOf(holder)}.${use.name}`;
    return this.answer(value, result, { names, isGuarded: true, holder });
  }

  private answer(value: unknown, result: number, source: Source): Answer {
    const { session } = this;
    if (session.isStopping) return this.reply(session.success(value, source));
    if (typeof value === "number") {
      session.machine.views.words[result >>> 3] = value;
      return Answer.Number;
    }
    if (value === undefined || value === null) return Answer.Null;
    if (typeof value === "boolean") return value ? Answer.True : Answer.False;
    return this.reply(session.success(value, source));
  }

  private reply(message: Message): Answer {
    this.session.post(message);
    return Answer.Reply;
  }
}

const sourceOf = (call: HostCall) => (call.isGuarded ? GUARDED_RESULT : RESULT);
