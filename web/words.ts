// The words of a message that is going into wasm, in the format of wasm/wire.h.
//
// Every call makes one, and V8 sets up `#private` fields several times slower than these.
import { SteepError } from "./error.ts";
import { SHORTEST_TEXT } from "./generated/engine.ts";
import { encoder, MARK, SEPARATOR, Tag, Views } from "./wire.ts";

/** Up to this many nodes, numbers or words, a plain loop beats a Map or a typed array's `set`. */
export const FEW = 16;
const FIRST_SIZE = 4096;

/** Allocating a buffer costs more than most calls, so the last small one is used again. */
let spare: Views | undefined;
/** The last short text, encoded. It saves making a view for each, and all work for a repeat. */
const scratch = new Views(new ArrayBuffer(FEW * 8));
let scratchText = "";
let scratchLength = 0;

export class Words {
  /** It will be sent many times. */
  isKept = false;
  private views = spare ?? new Views(new ArrayBuffer(FIRST_SIZE));
  private length = 0;
  /** The short strings so far. Encoding them all at once is many times quicker than one by one. */
  private shorts: string[] | undefined = undefined;
  /** Where they are written, which is last. They are sent first. */
  private shortsAt = 0;

  constructor(private readonly mostBytes: number) {
    spare = undefined;
  }

  /** Makes room for `words`, of which `leastWords` are sure to be used. */
  reserve(words: number, leastWords: number): void {
    const needed = this.length + words;
    if (needed <= this.views.words.length) return;
    // Each word will take at least half its size in the script's heap.
    if ((this.length + leastWords) * 4 > this.mostBytes) {
      throw new SteepError("memory", "the value is over the memory limit");
    }
    const larger = new Views(new ArrayBuffer(Math.max(needed + 64, this.length * 2) * 8));
    larger.bytes.set(this.views.bytes.subarray(0, this.length * 8));
    this.views = larger;
  }

  tag(tag: Tag, payload: number): void {
    if (this.length === this.views.words.length) this.reserve(1, 1);
    const { halves } = this.views;
    const at = this.length++ * 2;
    halves[at] = payload;
    halves[at + 1] = MARK + tag;
  }

  number(value: number): void {
    if (this.length === this.views.words.length) this.reserve(1, 1);
    if (Number.isNaN(value)) this.tag(Tag.Nan, 0);
    else this.views.words[this.length++] = value;
  }

  /** There must be room. */
  numbers(items: ArrayLike<number>): void {
    const count = items.length;
    this.tag(Tag.Numbers, count);
    const { words } = this.views;
    if (count > FEW) words.set(items, this.length);
    else for (let i = 0; i < count; i++) words[this.length + i] = items[i];
    this.length += count;
  }

  whole(value: bigint): void {
    this.reserve(2, 2);
    this.tag(Tag.Whole, 0);
    const at = this.length++ * 2;
    this.views.halves[at] = Number(BigInt.asIntN(32, value));
    this.views.halves[at + 1] = Number(value >> 32n);
  }

  string(text: string, isField = false): void {
    if (text.length >= SHORTEST_TEXT || text.includes(SEPARATOR)) {
      this.bytes(isField ? Tag.Name : Tag.String, text);
    } else {
      this.tag(Tag.Short, +isField);
      if (this.shorts) this.shorts.push(text);
      else this.shorts = [text];
    }
  }

  private bytes(tag: Tag, text: string): void {
    // A UTF-16 unit takes from one byte to three.
    const mostWords = 1 + ((text.length * 3) >>> 3);
    this.reserve(1 + mostWords, text.length >>> 3);
    const start = this.length + 1;
    let written = scratchLength;
    if (mostWords > FEW) {
      written = encoder.encodeInto(text, this.views.bytes.subarray(start * 8)).written;
    } else {
      if (text !== scratchText) written = encoder.encodeInto(text, scratch.bytes).written;
      scratchText = text;
      scratchLength = written;
      copyHalves(scratch, 0, this.views, start * 2, (written + 3) >>> 2);
    }
    this.tag(tag, written);
    this.length += Math.ceil(written / 8);
  }

  finish(): void {
    const { shorts } = this;
    this.shortsAt = this.length;
    this.shorts = undefined;
    if (shorts) this.bytes(Tag.Shorts, shorts.length > 1 ? shorts.join(SEPARATOR) : shorts[0]);
  }

  /** Copies up to `most` bytes, from `start` on, to an address in `target`. Gives how many. */
  send(start: number, most: number, target: Views, address: number): number {
    const size = this.length * 8;
    const count = Math.min(most, size - start);
    const from = (this.shortsAt * 8 + start) % size;
    const first = Math.min(count, size - from);
    this.copy(from, first, target, address);
    if (first < count) this.copy(0, count - first, target, address + first);
    const isDone = count > 0 && start + count === size;
    if (isDone && !this.isKept && this.views.bytes.length === FIRST_SIZE) spare = this.views;
    return count;
  }

  private copy(start: number, count: number, target: Views, address: number): void {
    if (count > FEW * 8 || (start | count | address) & 3) {
      target.bytes.set(this.views.bytes.subarray(start, start + count), address);
    } else copyHalves(this.views, start >>> 2, target, address >>> 2, count >>> 2);
  }
}

function copyHalves(source: Views, from: number, target: Views, to: number, count: number): void {
  const given = source.halves;
  const taken = target.halves;
  for (let i = 0; i < count; i++) taken[to + i] = given[from + i];
}
