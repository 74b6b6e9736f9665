// From JavaScript values to a message, in the format of wasm/wire.h.
//
// Every call makes a Message, and V8 sets up `#private` fields several times slower than these.
import { causedBy, SteepError } from "./error.ts";
import { classNameOf, isOutOfBounds, type Rule } from "./exposure.ts";
import { DEEPEST_BODY } from "./generated/engine.ts";
import type { Handles } from "./handles.ts";
import type { Hosted } from "./hosted.ts";
import { asBytes, isDate, isMap, isPlain, isSet, timeOf } from "./kinds.ts";
import { Nodes } from "./nodes.ts";
import { type RootNames, stepTo } from "./path.ts";
import { SteepRef } from "./ref.ts";
import { Shape } from "./shapes.ts";
import { Tag, type Views } from "./wire.ts";
import { Words } from "./words.ts";

/** An object with more keys is a dictionary, whose shape no other would share. */
const MOST_RECORD_KEYS = 256;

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

/** A node's items, its keys and values in turn, or the keys of the fields to read from it. */
type Contents = ArrayLike<unknown>;
type Body = [tag: Tag, node: object, contents: Contents, count: number];

/** What wasm reads next. */
export interface Message {
  /** JavaScript's functions and objects, by place. */
  readonly hosted?: Hosted[];
  /** The script's own functions and refs. This keeps their handles alive until it is read. */
  readonly wrappers?: object[];
  /**
   * Copies up to `most` bytes to an address in `target`, and gives how many. `sent` is the count
   * of those before them, or 0 to begin.
   */
  send(sent: number, most: number, target: Views, address: number): number;
}

/** Writes `values` as a list. */
export function writeMessage(
  values: unknown[],
  source: Source,
  handles: Handles,
  mostBytes: number,
): Words {
  const words = new Words(mostBytes);
  if (new Writer(words, source, handles, values).write()) return words;
  return writeMessage(values, { names: source.names }, handles, mostBytes);
}

class Writer {
  /** These two are made when they are first needed, which for most calls is never. */
  private nodes: Nodes | undefined = undefined;
  private shapes: Shape | undefined = undefined;
  private shapeCount = 0;
  /** The bodies that have been put off. */
  private later: Body[] | undefined = undefined;
  /** The position of the outermost value that is being written. */
  private position = 0;
  /** The objects that were cut down to some fields. */
  private parts: object[] | undefined = undefined;
  /** One of those has turned up again, where all of it may be needed. */
  private needsWhole = false;
  /** To what cannot cross. It grows from its end, as the error passes out through each body. */
  private path = "";

  constructor(
    private readonly words: Words,
    private readonly source: Source,
    private readonly handles: Handles,
    private readonly values: unknown[],
  ) {}

  /** False if the values must be written again, with every field. */
  write(): boolean {
    const { words, values, source } = this;
    const count = values.length;
    try {
      words.tag(Tag.List, count);
      for (; this.position < count; this.position++) {
        this.value(values[this.position], source.holder, 1);
      }
      if (this.later) for (const body of this.later) this.body(...body, 1);
      words.finish();
      return !this.needsWhole;
    } catch (error) {
      if (error instanceof SteepError) throw error;
      const root = this.position < count ? source.names(this.position) : "…";
      const prefix = `cannot convert ${(root + this.path).replace(/^\./, "")}: `;
      if (error instanceof Refusal) throw new SteepError("convert", prefix + error.message);
      throw causedBy("convert", error, prefix);
    }
  }

  /**
   * `self` is its `this` if it is a function, and `depth` counts the bodies around it. This is
   * small, so that the loops can inline it.
   */
  private value(value: unknown, self: object | undefined, depth: number): void {
    if (typeof value === "number") this.words.number(value);
    else if (typeof value === "string") this.words.string(value);
    else if (typeof value === "object" && value !== null) this.object(value, depth);
    else this.other(value, self);
  }

  private other(value: unknown, self: object | undefined): void {
    const { words } = this;
    if (value === null || value === undefined) words.tag(Tag.Null, 0);
    else if (typeof value === "boolean") words.tag(Tag.Boolean, +value);
    else if (typeof value === "function") this.function(value, self);
    else if (typeof value !== "bigint") throw new Refusal("it is a symbol");
    else if (Number.isSafeInteger(Number(value))) words.number(Number(value));
    else if (BigInt.asIntN(64, value) === value) words.whole(value);
    else throw new Refusal("it is a bigint of over 64 bits");
  }

  /** False unless it stands for one of the script's own values. */
  private wrapper(value: object): boolean {
    const handle = this.handles.handleOf(value);
    if (!handle) return false;
    if (this.words.wrappers) this.words.wrappers.push(value);
    else this.words.wrappers = [value];
    this.words.tag(Tag.Ref, handle);
    return true;
  }

  private function(value: object, holder: object | undefined): void {
    if (this.wrapper(value)) return;
    const { isScope, isGuarded = false } = this.source;
    if (isGuarded) refuseOutOfBounds(value);
    const self = isScope && holder === this.values[0] ? undefined : holder;
    this.host(Tag.Hosted, { value, self, rule: undefined, isGuarded });
  }

  private foreign(value: object, rule: Rule | undefined): void {
    this.host(Tag.Foreign, { value, self: undefined, rule, isGuarded: true });
    this.words.string(classNameOf(value));
  }

  private host(tag: Tag, hosted: Hosted): void {
    this.words.hosted ??= [];
    this.words.tag(tag, this.words.hosted.push(hosted) - 1);
  }

  private object(value: object, depth: number): void {
    if (this.source.isGuarded) refuseOutOfBounds(value);
    const rule = this.isScope(depth) ? undefined : this.handles.rules?.ruleFor(value);
    if (rule) this.foreign(value, rule);
    else if (Array.isArray(value)) this.isNew(value) && this.list(value, depth);
    else if (isPlain(value)) this.isKnown(value) || this.record(value, depth);
    else if (isDate(value)) this.date(timeOf(value));
    else if (value instanceof SteepRef) this.ref(value);
    else if (isSet(value)) this.isNew(value) && this.list([...value], depth);
    else if (isMap(value)) this.isNew(value) && this.map(value, depth);
    else {
      const items = asBytes(value);
      if (!items) this.foreign(value, undefined);
      else if (this.isNew(value)) this.list(items, depth);
    }
  }

  /** Whether an object at that depth only gives names to values. */
  private isScope(depth: number): boolean {
    return depth === 1 && this.source.isScope === true;
  }

  private ref(value: SteepRef): void {
    if (!this.wrapper(value)) throw new Refusal("it is a SteepRef that no script made");
  }

  private date(time: number): void {
    if (Number.isNaN(time)) throw new Refusal("it is an invalid Date");
    this.words.date(time);
  }

  /** If it is not, this writes a reference to it. If it is, it must be written next. */
  private isNew(node: object): boolean {
    if (this.isKnown(node)) return false;
    this.add(node);
    return true;
  }

  /** Writes a reference to it if so. It may have come before even if not: see `Nodes.seat`. */
  private isKnown(node: object): boolean {
    return this.nodes !== undefined && this.again(node, this.nodes.find(node));
  }

  private again(node: object, number: number): boolean {
    if (number < 0) return false;
    this.needsWhole ||= this.parts?.includes(node) === true;
    this.words.again(number);
    return true;
  }

  private add(node: object): void {
    if (this.nodes) this.nodes.add(node);
    else this.nodes = new Nodes(this.values, node);
  }

  private list(items: Contents, depth: number): void {
    const count = items.length;
    this.words.expect(count);
    if (holdsNumbers(items)) this.words.numbers(items);
    else {
      this.words.tag(Tag.List, count);
      if (typeof items[0] === "object") this.nodes?.expect(count);
      this.follow(Tag.List, items, items, count, depth);
    }
  }

  private map(map: Map<unknown, unknown>, depth: number): void {
    const contents: unknown[] = [];
    for (const [key, value] of map) contents.push(key, value);
    this.words.tag(Tag.Map, contents.length / 2);
    this.follow(Tag.Map, map, contents, contents.length, depth);
  }

  private record(node: object, depth: number): void {
    const keys = (depth === 1 && this.part(node)) || Object.keys(node);
    // Such as Math, of which a copy would be an empty map.
    if (keys.length === 0 && Object.hasOwn(node, Symbol.toStringTag) && !this.isScope(depth)) {
      this.foreign(node, undefined);
      return;
    }
    const shape = keys.length > MOST_RECORD_KEYS ? undefined : this.shapes?.find(keys);
    // A message's first object is often its only one, so is not worth a place in the tree.
    this.shapes ??= new Shape();
    if (shape?.clue === undefined) this.add(node);
    else if (this.again(node, (this.nodes as Nodes).seat(node, shape.clue))) return;
    if (shape && shape.number >= 0 && depth < DEEPEST_BODY) {
      // What the line below would do for most rows, in a tenth less time.
      this.words.tag(Tag.Record, shape.number);
      this.fields(node, keys, false, depth + 1);
    } else this.follow(this.announce(node, keys, shape), node, keys, keys.length, depth);
  }

  /** The only keys that an outermost object needs, if those are known. */
  private part(node: object): string[] | undefined {
    const keys = this.source.fields?.[this.position];
    if (!keys || !hasFields(node, keys)) return undefined;
    if (this.parts) this.parts.push(node);
    else this.parts = [node];
    return keys;
  }

  /** Keys go with their object the first time, as a shape the second, and then by its number. */
  private announce(node: object, keys: string[], shape: Shape | undefined): Tag {
    const { words } = this;
    if (shape && shape.number >= 0) words.tag(Tag.Record, shape.number);
    else if (shape?.sample) {
      shape.number = this.shapeCount++;
      shape.clue = this.nodes?.chooseClue(keys, shape.sample, node);
      words.tag(Tag.Shape, keys.length);
      for (const key of keys) words.string(key);
    } else {
      if (shape) shape.sample = node;
      words.tag(Tag.Object, keys.length);
      return Tag.Object;
    }
    return Tag.Record;
  }

  /** Writes the body of the node that has just been announced, now or later. */
  private follow(tag: Tag, node: object, contents: Contents, count: number, depth: number): void {
    if (depth < DEEPEST_BODY) this.body(tag, node, contents, count, depth + 1);
    else if (this.later) this.later.push([tag, node, contents, count]);
    else this.later = [[tag, node, contents, count]];
  }

  /** `count` is as it was announced, though a getter may since have changed an array. */
  private body(tag: Tag, node: object, contents: Contents, count: number, depth: number): void {
    if (tag === Tag.List || tag === Tag.Map) this.items(contents, count, tag === Tag.Map, depth);
    else this.fields(node, contents as string[], tag === Tag.Object, depth);
  }

  private items(items: Contents, count: number, hasKeys: boolean, depth: number): void {
    let i = 0;
    try {
      for (; i < count; i++) {
        const item = items[i];
        if (hasKeys && i % 2 === 0 && Number.isNaN(item ?? NaN)) {
          throw new Refusal(`a key cannot be ${item}`);
        }
        this.value(item, undefined, depth);
      }
    } catch (error) {
      this.path = stepTo(hasKeys ? items[i - (i % 2)] : i) + this.path;
      throw error;
    }
  }

  private fields(node: object, keys: string[], sendsKeys: boolean, depth: number): void {
    let i = 0;
    try {
      for (; i < keys.length; i++) {
        if (sendsKeys) this.words.string(keys[i]);
        this.value(node[keys[i] as keyof object], node, depth);
      }
    } catch (error) {
      this.path = stepTo(keys[i]) + this.path;
      throw error;
    }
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
  for (let i = 0; i < names.length; i++) {
    if (!Object.prototype.propertyIsEnumerable.call(object, names[i])) return false;
  }
  return true;
}

function holdsNumbers(items: ArrayLike<unknown>): items is ArrayLike<number> {
  if (!Array.isArray(items)) return typeof items[0] === "number";
  for (let i = 0; i < items.length; i++) if (typeof items[i] !== "number") return false;
  return true;
}
