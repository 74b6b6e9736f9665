// Numbering the lists and maps of a message, so that one which comes again is known.
import { FEW } from "./words.ts";

/** It moves through three forms, each the cheapest that will do. */
export class Nodes {
  /** While there are few. */
  private readonly first: object[];
  /** Then until one comes again, which in most data none does. */
  private all: Set<object> | undefined = undefined;
  private numbers: Map<object, number> | undefined = undefined;

  constructor(first: object, second: object) {
    this.first = [first, second];
  }

  /** Gives the number that it has, or else gives it the next and answers -1. */
  add(node: object): number {
    const { first, all, numbers } = this;
    if (all) return all.size !== all.add(node).size ? -1 : this.number(all, node);
    if (numbers) {
      const number = numbers.get(node) ?? -1;
      if (number < 0) numbers.set(node, numbers.size);
      return number;
    }
    const number = first.indexOf(node);
    if (number < 0 && first.push(node) === FEW) this.all = new Set(first);
    return number;
  }

  private number(all: Set<object>, node: object): number {
    this.all = undefined;
    this.numbers = new Map();
    for (const each of all) this.numbers.set(each, this.numbers.size);
    return this.add(node);
  }
}
