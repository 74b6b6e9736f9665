// JavaScript's functions and objects that scripts hold. wasm/hosted.c is the other side.
import type { Rule } from "./exposure.ts";

export interface Hosted {
  readonly value: object;
  /** Of a function: its `this`. */
  readonly self: object | undefined;
  /** Of an object. With none, it is opaque. */
  readonly rule: Rule | undefined;
  /** It is exposed, or came from something that is, so what it gives is checked. */
  readonly isGuarded: boolean;
}

export class HostedValues {
  /** By number, from 1. */
  readonly all: (Hosted | undefined)[] = [undefined];
  readonly #freeNumbers: number[] = [];
  /** By `self`, then by `value`. */
  #numbers: Map<object | undefined, Map<object, number>> | undefined;

  /** Gives the number that it already has, or else a new one, negated. */
  adopt(hosted: Hosted): number {
    this.#numbers ??= new Map();
    const numbers = this.#numbers.get(hosted.self) ?? new Map<object, number>();
    const known = numbers.get(hosted.value);
    if (known) return known;
    const number = this.#freeNumbers.pop() ?? this.all.length;
    this.all[number] = hosted;
    this.#numbers.set(hosted.self, numbers.set(hosted.value, number));
    return -number;
  }

  forget(number: number): void {
    const { self, value } = this.all[number] as Hosted;
    const numbers = this.#numbers?.get(self);
    if (numbers?.delete(value) && numbers.size === 0) this.#numbers?.delete(self);
    this.all[number] = undefined;
    this.#freeNumbers.push(number);
  }
}
