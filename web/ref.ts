/// <reference lib="esnext.disposable" preserve="true" />

/** @internal Where the symbol is missing, this is the stand-in that compilers use. */
export const DISPOSE: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for("Symbol.dispose");

/** A script's function. Calling it is the same as passing it to `call`. */
export interface SteepFunction<T = unknown> extends Disposable {
  (...args: unknown[]): T;
  /** As that of a `SteepRef`. */
  dispose(): void;
}

/** A script's instance, class, range, duration or module. Passing it back gives the original. */
export class SteepRef {
  /** As the language names it. */
  readonly type: string;
  readonly #text: (ref: SteepRef) => string;
  readonly #dispose: () => void;

  /** @internal */
  constructor(type: string, text: (ref: SteepRef) => string, dispose: () => void) {
    this.type = type;
    this.#text = text;
    this.#dispose = dispose;
  }

  /** The value as the script would print it. */
  toString(): string {
    return this.#text(this);
  }

  /** Lets go of the value now, and not when JavaScript collects this. Scripts may still use it. */
  dispose(): void {
    this.#dispose();
  }

  declare [Symbol.dispose]: () => void;

  static {
    SteepRef.prototype[DISPOSE] = SteepRef.prototype.dispose;
  }
}
