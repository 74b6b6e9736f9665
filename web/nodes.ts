// Numbering the lists and maps of a message, so that one which comes again is known.
//
// JavaScript can look up an object by its identity only in a Map or Set, and for a long list of
// rows that takes as long as writing them. But rows often have a whole number of their own, such as
// an id, and one that comes again still has it. So that field is a *clue*, which picks a *seat* in a
// plain array: only the node in that seat can be the same object. One that finds its seat taken by
// another goes in the Map, as do those with no clue. If a row's clue does change in the middle of a
// message, it crosses twice: once as it was, and once as it is.
import { ownValue } from "./exposure.ts";
import { FEW } from "./words.ts";

/** A shorter list does not repay the making of seats. */
const FEWEST_SEATS = 256;
const MOST_SEATS = 1 << 22;

export class Nodes {
  /** All that are not seated, while they are few. A node's number is its position. */
  private readonly first: object[];
  /** The same, once they are many. */
  private numbers: Map<object, number> | undefined = undefined;
  private count = 2;
  private seats: (object | undefined)[] | undefined = undefined;
  private seatNumbers: Int32Array | undefined = undefined;

  constructor(first: object, second: object) {
    this.first = [first, second];
  }

  /** For a list of `count` items that are about to be written. */
  expect(count: number): void {
    if (this.seats || count < FEWEST_SEATS) return;
    const size = Math.min(2 ** Math.ceil(Math.log2(count)), MOST_SEATS);
    this.seats = new Array(size);
    this.seatNumbers = new Int32Array(size);
    this.numbers ??= this.numberFirst();
  }

  /** The number of a node that is not seated, or -1. */
  find(node: object): number {
    return this.numbers ? (this.numbers.get(node) ?? -1) : this.first.indexOf(node);
  }

  /** Gives the next number to a node that `find` does not know. */
  add(node: object): void {
    if (this.numbers) this.numbers.set(node, this.count);
    else if (this.first.push(node) === FEW) this.numbers = this.numberFirst();
    this.count++;
  }

  /** The key for `seat` to use on objects like these two. A getter might not repeat its answer. */
  chooseClue(keys: string[], one: object, other: object): string | undefined {
    if (!this.seats) return undefined;
    return keys.find((key) => {
      const [left, right] = [one, other].map((node) => ownValue(node, key));
      return left !== right && Number.isInteger(left) && Number.isInteger(right);
    });
  }

  /** As `add`, and answers -1. But if the node is seated already, this gives its number. */
  seat(node: object, key: string): number {
    const seats = this.seats as (object | undefined)[];
    const seatNumbers = this.seatNumbers as Int32Array;
    const clue: unknown = node[key as keyof object];
    const at = typeof clue === "number" ? clue & (seats.length - 1) : 0;
    if (seats[at] === node) return seatNumbers[at];
    if (seats[at] !== undefined) this.add(node);
    else {
      seats[at] = node;
      seatNumbers[at] = this.count++;
    }
    return -1;
  }

  private numberFirst(): Map<object, number> {
    return new Map(this.first.map((node, number) => [node, number]));
  }
}
