// From JavaScript values to a message, in the format of wasm/wire.h.
//
// Every call makes a Message, and V8 sets up `#private` fields several times slower than these.
import { causedBy, SteepError } from "./error.ts";
import type { Handles } from "./handles.ts";
import { describePath, type Layout, type RootNames } from "./path.ts";
import { SteepRef } from "./ref.ts";
import { encoder, MARK, Tag, Views } from "./wire.ts";

/** An object with more keys is a dictionary, whose shape no other would share. */
const MOST_RECORD_KEYS = 32;
/** Up to this many nodes, numbers or words, a plain loop beats a Map or a typed array's `set`. */
const FEW = 16;
const FIRST_SIZE = 4096;
const NO_BODY: Layout = { tag: Tag.Numbers, contents: [], shape: -1 };

/** Allocating a buffer costs more than most calls, so the last small one is used again. */
let spare: Views | undefined;
/** The last short string, encoded. It saves making a view for each, and all work for a repeat. */
const scratch = new Views(new ArrayBuffer(FEW * 8));
let scratchText = "";
let scratchLength = 0;

export class Message {
  /** Its functions and refs, by place. This also keeps their handles alive until it is read. */
  readonly attached: object[] = [];
  private views = spare ?? new Views(new ArrayBuffer(FIRST_SIZE));
  /** In words. */
  private length = 0;
  private isKept = false;

  private nodes: object[];
  private layouts: Layout[];
  /** Of the nodes, once there are more than a few. */
  private numbers: Map<object, number> | undefined = undefined;
  /** By first key: the layout of the record last seen. */
  private shapes: Map<string, Layout> | undefined = undefined;
  private shapeCount = 0;
  /** The position in the node being written. */
  private position = 0;

  /** Writes `values` as a list. `names` says what an error should call each. */
  constructor(
    values: unknown[],
    names: RootNames,
    private readonly handles: Handles,
    private readonly mostBytes: number,
  ) {
    spare = undefined;
    this.nodes = [values];
    this.layouts = [{ tag: Tag.List, contents: values, shape: -1 }];
    this.tag(Tag.List, values.length);
    let node = 0;
    try {
      for (; node < this.nodes.length; node++) this.body(this.nodes[node], this.layouts[node]);
    } catch (error) {
      if (error instanceof SteepError) throw error;
      const path = describePath(this.nodes, this.layouts, node, this.position, names);
      const prefix = `cannot convert ${path}: `;
      if (error instanceof Refusal) throw new SteepError("convert", prefix + error.message);
      throw causedBy("convert", error, prefix);
    }
  }

  /** Readies it to be sent many times, and lets go of the original values. */
  keep(): this {
    this.isKept = true;
    this.numbers = undefined;
    this.nodes = [];
    this.layouts = [];
    return this;
  }

  /** Copies up to `most` bytes, from `start` on, to an address in `target`. Gives how many. */
  send(start: number, most: number, target: Views, address: number): number {
    const { views, length } = this;
    const count = Math.min(most, length * 8 - start);
    if (count > FEW * 8 || (start | count | address) & 3) {
      target.bytes.set(views.bytes.subarray(start, start + count), address);
    } else copyHalves(views, start >>> 2, target, address >>> 2, count >>> 2);
    const isDone = start + count === length * 8;
    if (isDone && !this.isKept && views.bytes.length === FIRST_SIZE) spare = views;
    return count;
  }

  /** Makes room for `words`, of which `leastWords` are sure to be used. */
  private reserve(words: number, leastWords: number): void {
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

  private tag(tag: Tag, payload: number): void {
    if (this.length === this.views.words.length) this.reserve(1, 1);
    const { halves } = this.views;
    const at = this.length++ * 2;
    halves[at] = payload;
    halves[at + 1] = MARK + tag;
  }

  private string(tag: Tag, text: string): void {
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

  private value(value: unknown): void {
    if (typeof value === "number") {
      if (this.length === this.views.words.length) this.reserve(1, 1);
      if (Number.isNaN(value)) this.tag(Tag.Nan, 0);
      else this.views.words[this.length++] = value;
    } else if (typeof value === "string") this.string(Tag.String, value);
    else if (value === null || value === undefined) this.tag(Tag.Null, 0);
    else if (typeof value === "object") this.object(value);
    else if (typeof value === "boolean") this.tag(Tag.Boolean, +value);
    else if (typeof value === "function") this.attach(value);
    else if (typeof value !== "bigint") throw new Refusal("it is a symbol");
    else if (Number.isSafeInteger(Number(value))) this.value(Number(value));
    else this.whole(value);
  }

  private whole(value: bigint): void {
    if (BigInt.asIntN(64, value) !== value) throw new Refusal("it is a bigint of over 64 bits");
    this.reserve(2, 2);
    this.tag(Tag.Whole, 0);
    const at = this.length++ * 2;
    this.views.halves[at] = Number(BigInt.asIntN(32, value));
    this.views.halves[at + 1] = Number(value >> 32n);
  }

  private attach(value: object): void {
    const place = this.attached.push(value) - 1;
    const handle = this.handles.handleOf(value);
    if (handle) this.tag(Tag.Ref, handle);
    else if (typeof value === "function") this.tag(Tag.Hosted, place);
    else throw new Refusal("it is a SteepRef that no script made");
  }

  private object(value: object): void {
    const number = this.numbers ? (this.numbers.get(value) ?? -1) : this.nodes.indexOf(value);
    if (number >= 0) this.tag(Tag.Again, number);
    else if (Array.isArray(value)) this.list(value, value);
    else if (isPlain(value)) this.record(value);
    else if (value instanceof SteepRef) this.attach(value);
    else if (isSet(value)) this.list(value, [...value]);
    else if (isMap(value)) this.announce(value, Tag.Map, 0, [...value].flat());
    else if (ArrayBuffer.isView(value) && "length" in value) this.list(value, value as Int8Array);
    else throw new Refusal(`it is an instance of ${value.constructor?.name || "a class"}`);
  }

  private add(node: object, layout: Layout): void {
    this.numbers?.set(node, this.nodes.length);
    this.layouts.push(layout);
    if (this.nodes.push(node) === FEW) this.numbers = new Map(this.nodes.map((n, i) => [n, i]));
  }

  private announce(node: object, tag: Tag, payload: number, contents: ArrayLike<unknown>): void {
    this.add(node, { tag, contents, shape: -1 });
    this.tag(tag, payload);
  }

  private list(node: object, items: ArrayLike<unknown>): void {
    const count = items.length;
    this.reserve(count + 1, count);
    if (!holdsNumbers(items)) {
      this.announce(node, Tag.List, count, items);
      return;
    }
    this.add(node, NO_BODY);
    this.tag(Tag.Numbers, count);
    const { words } = this.views;
    if (count > FEW) words.set(items, this.length);
    else for (let i = 0; i < count; i++) words[this.length + i] = items[i];
    this.length += count;
  }

  private record(node: object): void {
    const keys = Object.keys(node);
    if (keys.length === 0 || keys.length > MOST_RECORD_KEYS) {
      this.announce(node, Tag.Object, 0, keys);
      return;
    }
    this.shapes ??= new Map();
    let layout = this.shapes.get(keys[0]);
    if (layout && areEqual(layout.contents, keys)) this.tag(Tag.Record, layout.shape);
    else {
      layout = { tag: Tag.Record, contents: keys, shape: this.shapeCount++ };
      this.shapes.set(keys[0], layout);
      this.tag(Tag.Shape, keys.length);
      for (const key of keys) this.string(Tag.Name, key);
    }
    this.add(node, layout);
  }

  private body(node: object, { tag, contents }: Layout): void {
    for (let i = 0, count = contents.length; i < count; i++) {
      this.position = i;
      let value = contents[i];
      if (tag === Tag.Object) this.string(Tag.Name, value as string);
      if (tag === Tag.Object || tag === Tag.Record) value = node[value as keyof object];
      else if (tag === Tag.Map && i % 2 === 0 && Number.isNaN(value ?? NaN)) {
        throw new Refusal(`a key cannot be ${value}`);
      }
      this.value(value);
    }
    this.tag(Tag.End, 0);
  }
}

/** Why the value being written cannot cross. */
class Refusal extends Error {}

function copyHalves(source: Views, from: number, target: Views, to: number, count: number): void {
  for (let i = 0; i < count; i++) target.halves[to + i] = source.halves[from + i];
}

/** Also true for the plain objects of another realm, such as a frame or a test runner's. */
export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || !prototype || !Object.getPrototypeOf(prototype);
}

/** Unlike `instanceof`, these know a collection of another realm too. */
const isSet = (value: object): value is Set<unknown> => value instanceof Set || isOf(Set, value);
const isMap = (value: object): value is Map<unknown, unknown> =>
  value instanceof Map || isOf(Map, value);

function isOf(type: SetConstructor | MapConstructor, value: object): boolean {
  // The tag spares other objects an exception, and the call finds out one that only claims it.
  if (Reflect.get(value, Symbol.toStringTag) !== type.name) return false;
  try {
    Reflect.apply(type.prototype.has, value, []);
    return true;
  } catch {
    return false;
  }
}

function holdsNumbers(items: ArrayLike<unknown>): items is ArrayLike<number> {
  if (!Array.isArray(items)) return typeof items[0] === "number";
  for (let i = 0; i < items.length; i++) if (typeof items[i] !== "number") return false;
  return true;
}

function areEqual(left: ArrayLike<unknown>, right: string[]): boolean {
  if (left.length !== right.length) return false;
  for (let i = 1; i < right.length; i++) if (left[i] !== right[i]) return false;
  return true;
}
