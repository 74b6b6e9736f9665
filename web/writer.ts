// From JavaScript values to a message, in the format of wasm/wire.h.
import { causedBy, SteepError } from "./error.ts";
import type { Handles } from "./handles.ts";
import { SteepRef } from "./ref.ts";
import { encoder, MARK, Tag, Views } from "./wire.ts";

/** An object with more keys is a dictionary, whose shape no other would share. */
const MOST_RECORD_KEYS = 32;
const FIRST_SIZE = 4096;

/** Allocating a buffer costs more than most calls, so the last small one is used again. */
let spare: Views | undefined;

interface Shape {
  keys: string[];
  number: number;
}

export class Message {
  /** Its functions and refs, by place. This also keeps their handles alive until it is read. */
  readonly attached: object[] = [];
  views = spare ?? new Views(new ArrayBuffer(FIRST_SIZE));
  /** In words. */
  length = 0;

  readonly #handles: Handles;
  readonly #mostBytes: number;
  #numbers = new Map<object, number>();
  /** By first key: the shape last seen. */
  #shapes: Map<string, Shape> | undefined;
  #shapeCount = 0;
  #nodes: object[] = [];
  /** For each node, the keys of a record or dictionary, or the items of anything else. */
  #contents: (ArrayLike<unknown> | undefined)[] = [];
  #tags: Tag[] = [];
  /** The node being written, and the position in it. */
  #node = 0;
  #position = 0;
  readonly #names: readonly string[];
  #isKept = false;

  /** Writes `values` as a list. `names` says what an error should call each. */
  constructor(values: unknown[], names: readonly string[], handles: Handles, mostBytes: number) {
    spare = undefined;
    this.#names = names;
    this.#handles = handles;
    this.#mostBytes = mostBytes;
    try {
      this.#announce(values, Tag.List, values.length, values);
      for (; this.#node < this.#nodes.length; this.#node++) this.#body();
    } catch (error) {
      if (error instanceof SteepError) throw error;
      throw causedBy("convert", error, `cannot convert ${this.#path()}: `);
    }
  }

  /** Readies it to be sent many times, and lets go of the original values. */
  keep(): this {
    this.#isKept = true;
    this.#numbers = new Map();
    this.#nodes = [];
    this.#contents = [];
    this.#tags = [];
    return this;
  }

  /** Offers the buffer to the next message. */
  recycle(): void {
    if (!this.#isKept && this.views.bytes.length === FIRST_SIZE) spare = this.views;
  }

  /** Each word will take at least half its size in the script's heap. */
  #reserve(words: number, leastWords = words): void {
    const needed = this.length + words;
    if (needed <= this.views.words.length) return;
    if ((this.length + leastWords) * 4 > this.#mostBytes) {
      throw new SteepError("memory", "the value is over the memory limit");
    }
    const larger = new Views(new ArrayBuffer(Math.max(needed + 64, this.length * 2) * 8));
    larger.bytes.set(this.views.bytes.subarray(0, this.length * 8));
    this.views = larger;
  }

  #tag(tag: Tag, payload: number): void {
    this.#reserve(1);
    this.views.halves[this.length * 2] = payload;
    this.views.halves[this.length++ * 2 + 1] = MARK + tag;
  }

  #string(tag: Tag, text: string): void {
    // A UTF-16 unit takes from one byte to three.
    this.#reserve(2 + Math.floor((text.length * 3) / 8), text.length / 8);
    const { written } = encoder.encodeInto(text, this.views.bytes.subarray(this.length * 8 + 8));
    this.#tag(tag, written);
    this.length += Math.ceil(written / 8);
  }

  #value(value: unknown): void {
    if (typeof value === "number") {
      if (Number.isNaN(value)) this.#tag(Tag.NotANumber, 0);
      else {
        this.#reserve(1);
        this.views.words[this.length++] = value;
      }
    } else if (typeof value === "string") this.#string(Tag.String, value);
    else if (value === null || value === undefined) this.#tag(Tag.Null, 0);
    else if (typeof value === "object") this.#object(value);
    else if (typeof value === "boolean") this.#tag(Tag.Boolean, +value);
    else if (typeof value === "function") this.#attach(value);
    else if (typeof value !== "bigint") this.#refuse("a symbol");
    else if (Number.isSafeInteger(Number(value))) this.#value(Number(value));
    else this.#refuse("a bigint that is not a safe integer");
  }

  #attach(value: object): void {
    const place = this.attached.push(value) - 1;
    const handle = this.#handles.handleOf(value);
    if (handle) this.#tag(Tag.Ref, handle);
    else if (typeof value === "function") this.#tag(Tag.Hosted, place);
    else this.#refuse("a SteepRef that no script made");
  }

  #object(value: object): void {
    const number = this.#numbers.get(value);
    if (number !== undefined) this.#tag(Tag.Again, number);
    else if (Array.isArray(value)) this.#list(value, value);
    else if (isPlain(value)) this.#record(value);
    else if (value instanceof SteepRef) this.#attach(value);
    else if (value instanceof Set) this.#list(value, [...value]);
    else if (value instanceof Map) this.#announce(value, Tag.Map, 0, [...value].flat());
    else if (ArrayBuffer.isView(value) && "length" in value) {
      this.#list(value, value as Float64Array);
    } else this.#refuse(`an instance of ${value.constructor?.name || "a class"}`);
  }

  #announce(node: object, tag: Tag, payload: number, contents?: ArrayLike<unknown>): void {
    this.#numbers.set(node, this.#nodes.length);
    this.#nodes.push(node);
    this.#contents.push(contents);
    this.#tags.push(tag);
    this.#tag(tag, payload);
  }

  #list(node: object, items: ArrayLike<unknown>): void {
    const count = items.length;
    this.#reserve(count + 1);
    if (!holdsNumbers(items)) {
      this.#announce(node, Tag.List, count, items);
      return;
    }
    this.#announce(node, Tag.Numbers, count);
    this.views.words.set(items, this.length);
    this.length += count;
  }

  #record(node: object): void {
    const keys = Object.keys(node);
    if (keys.length === 0 || keys.length > MOST_RECORD_KEYS) {
      this.#announce(node, Tag.Object, 0, keys);
      return;
    }
    this.#shapes ??= new Map();
    const shape = this.#shapes.get(keys[0]);
    if (shape && areEqual(shape.keys, keys)) {
      this.#announce(node, Tag.Record, shape.number, shape.keys);
      return;
    }
    this.#shapes.set(keys[0], { keys, number: this.#shapeCount++ });
    this.#announce(node, Tag.Shape, keys.length, keys);
    for (const key of keys) this.#string(Tag.Name, key);
  }

  #body(): void {
    const node = this.#nodes[this.#node] as Record<string, unknown>;
    const tag = this.#tags[this.#node];
    const contents = this.#contents[this.#node] ?? [];
    for (let i = 0, count = contents.length; i < count; i++) {
      this.#position = i;
      if (tag === Tag.List) this.#value(contents[i]);
      else if (tag === Tag.Map) this.#mapPart(contents[i], i % 2 === 0);
      else {
        const key = contents[i] as string;
        if (tag === Tag.Object) this.#string(Tag.Name, key);
        this.#value(node[key]);
      }
    }
    this.#tag(Tag.End, 0);
  }

  #mapPart(value: unknown, isKey: boolean): void {
    if (isKey && (value === null || value === undefined || Number.isNaN(value))) {
      this.#refuse(`a key that is ${value}`);
    }
    this.#value(value);
  }

  #refuse(what: string): never {
    throw new SteepError("convert", `cannot convert ${this.#path()}: it is ${what}`);
  }

  /** Leads to the value being written. A node comes after the one that first mentioned it. */
  #path(): string {
    let path = "";
    let position = this.#position;
    for (let at = this.#node; at > 0; ) {
      const child = this.#nodes[at];
      path = this.#step(at, position) + path;
      do position = this.#positionOf(child, --at);
      while (position < 0 && at > 0);
    }
    return (this.#names[position] + path).replace(/^\./, "");
  }

  #positionOf(child: object, parent: number): number {
    const contents = Array.from(this.#contents[parent] ?? []);
    const tag = this.#tags[parent];
    if (tag === Tag.List || tag === Tag.Map) return contents.indexOf(child);
    // Descriptors, so that no getter runs twice.
    const properties = Object.getOwnPropertyDescriptors(this.#nodes[parent]);
    return contents.findIndex((key) => properties[key as string]?.value === child);
  }

  #step(node: number, position: number): string {
    const tag = this.#tags[node];
    if (tag === Tag.List) return `[${position}]`;
    const key = this.#contents[node]?.[tag === Tag.Map ? position - (position % 2) : position];
    if (typeof key !== "string") return `[${Object(key) === key ? "…" : String(key)}]`;
    return /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  }
}

/** Also true for the plain objects of another realm, such as a frame or a test runner's. */
function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || !prototype || !Object.getPrototypeOf(prototype);
}

function holdsNumbers(items: ArrayLike<unknown>): items is ArrayLike<number> {
  if (!Array.isArray(items)) return typeof items[0] === "number";
  for (let i = 0; i < items.length; i++) if (typeof items[i] !== "number") return false;
  return true;
}

function areEqual(left: string[], right: string[]): boolean {
  if (left.length !== right.length) return false;
  for (let i = 1; i < left.length; i++) if (left[i] !== right[i]) return false;
  return true;
}
