// From JavaScript values to a message, in the format of wasm/wire.h.
//
// Every call makes a Message, and V8 sets up `#private` fields several times slower than these.
import { causedBy, SteepError } from "./error.ts";
import { classNameOf, isOutOfBounds, type Rule } from "./exposure.ts";
import type { Handles } from "./handles.ts";
import type { Hosted } from "./hosted.ts";
import { asBytes, isDate, isMap, isPlain, isSet, timeOf } from "./kinds.ts";
import { describePath, type Layout, type RootNames } from "./path.ts";
import { SteepRef } from "./ref.ts";
import { Tag, type Views } from "./wire.ts";
import { FEW, Words } from "./words.ts";

/** An object with more keys is a dictionary, whose shape no other would share. */
const MOST_RECORD_KEYS = 32;
const USUAL_ITEM_WORDS = 8;
const NO_BODY: Layout = { tag: Tag.Numbers, contents: [], shape: -1 };

/** Where a message's values come from. */
export interface Source {
  /** What an error should call each. */
  names: RootNames;
  /** They come from an exposed object, which must not lead a script out of bounds. */
  isGuarded?: boolean;
  /** The `this` of a function among them. */
  holder?: object;
  /** The one value only gives names to others, as `globals` does. It is no function's `this`. */
  isScope?: boolean;
  /** For each: the only fields that will be read of it, or null for all. No more are read. */
  fields?: (string[] | null)[];
}

export class Message {
  /** JavaScript's functions and objects, by place. */
  readonly hosted: Hosted[] = [];
  /** The script's own functions and refs. This keeps their handles alive until it is read. */
  wrappers: object[] | undefined = undefined;
  private readonly words: Words;

  private nodes: object[];
  private layouts: Layout[];
  /** The nodes, once there are more than a few. Most data shares none, and needs no more. */
  private seen: Set<object> | undefined = undefined;
  /** Of the nodes, once one of those many has been met again. */
  private numbers: Map<object, number> | undefined = undefined;
  /** By first key: the layout of the record last seen. */
  private shapes: Map<string, Layout> | undefined = undefined;
  private lastLayout = NO_BODY;
  private shapeCount = 0;
  /** The node being written, and the position in it. */
  private node = 0;
  private position = 0;
  /** A record that was cut down to some fields has turned up again, where all may be needed. */
  private needsWhole = false;

  /** Writes `values` as a list. */
  static of(values: unknown[], source: Source, handles: Handles, mostBytes: number): Message {
    // Such as the index and the whole array, from `rows.map(formula)`.
    if (source.fields && values.length > source.fields.length)
      values = values.slice(0, source.fields.length);
    const message = new Message(values, source, handles, mostBytes);
    if (!message.needsWhole) return message;
    return new Message(values, { names: source.names }, handles, mostBytes);
  }

  private constructor(
    values: unknown[],
    private readonly source: Source,
    private readonly handles: Handles,
    mostBytes: number,
  ) {
    this.words = new Words(mostBytes);
    this.nodes = [values];
    this.layouts = [{ tag: Tag.List, contents: values, shape: -1 }];
    this.words.tag(Tag.List, values.length);
    try {
      for (; this.node < this.nodes.length; this.node++) {
        this.body(this.nodes[this.node], this.layouts[this.node]);
      }
      this.words.finish();
    } catch (error) {
      if (error instanceof SteepError) throw error;
      const node = Math.min(this.node, this.nodes.length - 1);
      const path = describePath(this.nodes, this.layouts, node, this.position, source.names);
      const prefix = `cannot convert ${path}: `;
      if (error instanceof Refusal) throw new SteepError("convert", prefix + error.message);
      throw causedBy("convert", error, prefix);
    }
  }

  /** Readies it to be sent many times, and lets go of the original values. */
  keep(): this {
    this.words.isKept = true;
    this.seen = this.numbers = undefined;
    this.nodes = [];
    this.layouts = [];
    return this;
  }

  /** Copies up to `most` bytes, from `start` on, to an address in `target`. Gives how many. */
  send(start: number, most: number, target: Views, address: number): number {
    return this.words.send(start, most, target, address);
  }

  private value(value: unknown): void {
    const { words } = this;
    if (typeof value === "number") words.number(value);
    else if (typeof value === "string") words.string(value);
    else if (value === null || value === undefined) words.tag(Tag.Null, 0);
    else if (typeof value === "object") this.object(value);
    else if (typeof value === "boolean") words.tag(Tag.Boolean, +value);
    else if (typeof value === "function") this.function(value);
    else if (typeof value !== "bigint") throw new Refusal("it is a symbol");
    else if (Number.isSafeInteger(Number(value))) words.number(Number(value));
    else if (BigInt.asIntN(64, value) === value) words.whole(value);
    else throw new Refusal("it is a bigint of over 64 bits");
  }

  /** False unless it stands for one of the script's own values. */
  private wrapper(value: object): boolean {
    const handle = this.handles.handleOf(value);
    if (!handle) return false;
    this.wrappers ??= [];
    this.wrappers.push(value);
    this.words.tag(Tag.Ref, handle);
    return true;
  }

  private function(value: object): void {
    if (this.wrapper(value)) return;
    const { holder, isScope, isGuarded = false } = this.source;
    if (isGuarded) refuseOutOfBounds(value);
    const { tag } = this.layouts[this.node];
    const isField = (tag === Tag.Record || tag === Tag.Object) && !(isScope && this.node === 1);
    const self = isField ? this.nodes[this.node] : this.node === 0 ? holder : undefined;
    this.words.tag(Tag.Hosted, this.hosted.push({ value, self, rule: undefined, isGuarded }) - 1);
  }

  private foreign(value: object, rule: Rule | undefined): void {
    const hosted = { value, self: undefined, rule, isGuarded: true };
    this.words.tag(Tag.Foreign, this.hosted.push(hosted) - 1);
    this.words.string(classNameOf(value));
  }

  private object(value: object): void {
    const { isGuarded, isScope } = this.source;
    if (isGuarded) refuseOutOfBounds(value);
    const rule = isScope && this.node === 0 ? undefined : this.handles.rules?.ruleFor(value);
    if (rule) this.foreign(value, rule);
    else if (Array.isArray(value)) this.isNew(value) && this.list(value, value);
    else if (isPlain(value)) this.isNew(value) && this.record(value);
    else if (isDate(value)) this.date(timeOf(value));
    else if (value instanceof SteepRef) this.ref(value);
    else if (isSet(value)) this.isNew(value) && this.list(value, [...value]);
    else if (isMap(value)) this.isNew(value) && this.announce(value, Tag.Map, 0, [...value].flat());
    else {
      const items = asBytes(value);
      if (!items) this.foreign(value, undefined);
      else if (this.isNew(value)) this.list(value, items);
    }
  }

  private ref(value: SteepRef): void {
    if (!this.wrapper(value)) throw new Refusal("it is a SteepRef that no script made");
  }

  private date(time: number): void {
    if (Number.isNaN(time)) throw new Refusal("it is an invalid Date");
    this.words.tag(Tag.Date, 0);
    this.words.number(time);
  }

  /** If it is not, this writes a reference to it. If it is, it must be added next. */
  private isNew(value: object): boolean {
    const { seen, nodes } = this;
    if (seen && seen.size !== seen.add(value).size) return true;
    if (seen) {
      this.numbers = new Map();
      for (let i = 0; i < nodes.length; i++) this.numbers.set(nodes[i], i);
      this.seen = undefined;
    }
    const number = this.numbers ? (this.numbers.get(value) ?? -1) : nodes.indexOf(value);
    if (number < 0) return true;
    this.needsWhole ||= this.layouts[number].isPart === true;
    this.words.tag(Tag.Again, number);
    return false;
  }

  private add(node: object, layout: Layout): void {
    this.numbers?.set(node, this.nodes.length);
    this.layouts.push(layout);
    if (this.nodes.push(node) === FEW) this.seen = new Set(this.nodes);
  }

  private announce(node: object, tag: Tag, payload: number, contents: ArrayLike<unknown>): void {
    this.add(node, { tag, contents, shape: -1 });
    this.words.tag(tag, payload);
  }

  private list(node: object, items: ArrayLike<unknown>): void {
    const areNumbers = holdsNumbers(items);
    // Room that goes unused costs only addresses, while growing by steps copies it all twice.
    this.words.reserve(items.length * (areNumbers ? 1 : USUAL_ITEM_WORDS) + 1, items.length);
    if (areNumbers) {
      this.add(node, NO_BODY);
      this.words.numbers(items);
    } else this.announce(node, Tag.List, items.length, items);
  }

  private record(node: object): void {
    const fields = this.node === 0 && this.source.fields?.[this.position];
    const isPart = fields ? hasFields(node, fields) : false;
    const keys = fields && isPart ? fields : Object.keys(node);
    if (keys.length === 0 || keys.length > MOST_RECORD_KEYS) {
      this.add(node, { tag: Tag.Object, contents: keys, shape: -1, isPart });
      this.words.tag(Tag.Object, 0);
      return;
    }
    let layout: Layout | undefined = this.lastLayout;
    if (layout.contents[0] !== keys[0]) layout = this.shapes?.get(keys[0]);
    if (layout && !isPart && areEqual(layout.contents, keys))
      this.words.tag(Tag.Record, layout.shape);
    else {
      layout = { tag: Tag.Record, contents: keys, shape: this.shapeCount++, isPart };
      this.words.tag(Tag.Shape, keys.length);
      for (const key of keys) this.words.string(key);
    }
    if (!isPart && layout !== this.lastLayout) this.switchLayout(layout);
    this.add(node, layout);
  }

  /** Most messages have one shape at most, and need no map of them. */
  private switchLayout(layout: Layout): void {
    const last = this.lastLayout;
    this.lastLayout = layout;
    if (last === NO_BODY) return;
    this.shapes ??= new Map();
    this.shapes.set(last.contents[0] as string, last);
  }

  private body(node: object, { tag, contents }: Layout): void {
    for (let i = 0, count = contents.length; i < count; i++) {
      this.position = i;
      let value = contents[i];
      if (tag === Tag.Object) this.words.string(value as string, true);
      if (tag === Tag.Object || tag === Tag.Record) value = node[value as keyof object];
      else if (tag === Tag.Map && i % 2 === 0 && Number.isNaN(value ?? NaN)) {
        throw new Refusal(`a key cannot be ${value}`);
      }
      this.value(value);
    }
    this.words.tag(Tag.End, 0);
  }
}

/** Why the value being written cannot cross. */
class Refusal extends Error {}

function refuseOutOfBounds(value: object): void {
  if (isOutOfBounds(value))
    throw new Refusal("globalThis, Function and prototypes are never exposed");
}

/** A name that is not a field may mean a method of maps, which could depend on all the others. */
function hasFields(object: object, names: string[]): boolean {
  for (const name of names) {
    if (!Object.prototype.propertyIsEnumerable.call(object, name)) return false;
  }
  return true;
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
