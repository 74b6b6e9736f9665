/** A script's instance, class, range or module. Passing it back gives the original. */
export class SteepRef {
  /** As the language names it. */
  readonly type: string;
  readonly #text: (ref: SteepRef) => string;

  /** @internal */
  constructor(type: string, text: (ref: SteepRef) => string) {
    this.type = type;
    this.#text = text;
  }

  /** The value as the script would print it. */
  toString(): string {
    return this.#text(this);
  }
}
