// Functions and refs that have crossed. wasm/handles.c is the other side.
import { misuse } from "./error.ts";
import type { Rules } from "./exposure.ts";
import { HostedValues } from "./hosted.ts";
import { DISPOSE, SteepRef } from "./ref.ts";
import type { AnyFunction } from "./wire.ts";

/** What the wrappers of a script's values do when they are used or collected. */
export interface HandleOwner {
  call(fn: AnyFunction, args: unknown[]): unknown;
  text(ref: SteepRef): string;
  release(handle: number): void;
}

interface Origin {
  handles: Handles;
  handle: number;
  isDisposed: boolean;
}

/** Every wrapper of every instance, so that one in the wrong place is recognised. */
const origins = new WeakMap<object, Origin>();

export const isWrapper = (value: object) => origins.has(value);

export function isDisposed(value: object): boolean {
  return origins.get(value)?.isDisposed === true;
}

export class Handles {
  readonly #owner: HandleOwner;
  readonly #wrappers = new Map<number, WeakRef<object>>();
  #registry: FinalizationRegistry<number> | undefined;
  /** What has crossed the other way, and which of it is exposed. */
  readonly hosted = new HostedValues();
  readonly rules: Rules | undefined;

  constructor(owner: HandleOwner, rules?: Rules) {
    this.#owner = owner;
    this.rules = rules;
  }

  /** How many of the script's values JavaScript may still be holding. */
  get lentCount(): number {
    return this.#wrappers.size;
  }

  /** The one wrapper of a script's value: a ref if it has a `type`, or else a function. */
  wrap(handle: number, type?: string): object {
    const known = this.#wrappers.get(handle)?.deref();
    if (known) return known;
    const owner = this.#owner;
    const origin = { handles: this, handle, isDisposed: false };
    const dispose = () => {
      if (!origin.isDisposed) this.#release(handle);
      origin.isDisposed = true;
    };
    const fn: AnyFunction = (...args) => owner.call(fn, args);
    const wrapper =
      type === undefined
        ? Object.assign(fn, { dispose, [DISPOSE]: dispose })
        : new SteepRef(type, (ref) => owner.text(ref), dispose);
    origins.set(wrapper, origin);
    this.#wrappers.set(handle, new WeakRef(wrapper));
    this.#registry ??= new FinalizationRegistry(this.#collected.bind(this));
    this.#registry.register(wrapper, handle);
    return wrapper;
  }

  #collected(handle: number): void {
    // The value may have crossed again, into a new wrapper, since the old one died.
    if (!this.#wrappers.get(handle)?.deref()) this.#release(handle);
  }

  /** Releases what has been collected, without waiting for the registry to say so. */
  sweep(): void {
    for (const handle of this.#wrappers.keys()) this.#collected(handle);
  }

  #release(handle: number): void {
    if (this.#wrappers.delete(handle)) this.#owner.release(handle);
  }

  /** Undefined for anything but a wrapper. */
  handleOf(value: object): number | undefined {
    const origin = origins.get(value);
    if (origin && origin.handles !== this) {
      misuse("this function or ref is from another instance, or from before a reset");
    }
    return origin?.handle;
  }
}
