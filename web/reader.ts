// From a message in wasm memory to JavaScript values, in the format of wasm/wire.h.
import { causedBy } from "./error.ts";
import { DEEPEST_BODY } from "./generated/engine.ts";
import type { Handles } from "./handles.ts";
import { MARK, SEPARATOR, Tag, type Views } from "./wire.ts";

/**
 * Runs none of the user's code, so the memory cannot change under it. The script's functions and
 * refs in the message are added to `wrappers`.
 */
export function readMessage(
  views: Views,
  address: number,
  handles: Handles,
  wrappers?: object[],
): unknown {
  const first = views.words[address >>> 3];
  if (!Number.isNaN(first)) return first;
  try {
    return new Reader(views, address, handles, wrappers).read();
  } catch (error) {
    // JavaScript has its own limits on the length of a string and the size of a Map.
    throw causedBy("convert", error, "cannot convert the script's value: ");
  }
}

const NO_SHORTS: string[] = [];

/**
 * Past this many, V8 makes a slow dictionary of an object whose fields are assigned, unless one with
 * the same keys has had them defined.
 */
const MOST_ASSIGNED_FIELDS = 16;

type Fields = Record<string, unknown>;

/** The keys of a record. */
interface Shape {
  keys: string[];
  /** Whether the next record's fields must be defined, which is slower than assigning them. */
  defines: boolean;
}

/** What a node's body holds: a count of items or entries, or a value for each key of a shape. */
type Extent = number | Shape;

/** As with Message, one is made for every call, so its fields are not `#private`. */
class Reader {
  private readonly views: Views;
  private readonly handles: Handles;
  /** In words. */
  private position: number;
  /** Only if one of them comes again. */
  private readonly nodes: unknown[] | undefined;
  private readonly shapes: Shape[] = [];
  /** The bodies that have been put off. */
  private later: [node: object, extent: Extent][] | undefined = undefined;
  private readonly shorts: string[];
  private shortCount = 0;

  constructor(
    views: Views,
    address: number,
    handles: Handles,
    private readonly wrappers: object[] | undefined,
  ) {
    this.views = views;
    this.handles = handles;
    this.position = address >>> 3;
    const length = this.address();
    this.nodes = views.halves[this.position * 2 + 1] ? [] : undefined;
    const start = this.address();
    this.shorts = length ? views.text(start, length).split(SEPARATOR) : NO_SHORTS;
  }

  read(): unknown {
    const value = this.value(0);
    if (this.later) for (const [node, extent] of this.later) this.body(node, extent, 1);
    return value;
  }

  private address(): number {
    return this.views.halves[this.position++ * 2] >>> 0;
  }

  /** `depth` counts the bodies around it. This is small, so that the loops can inline it. */
  private value(depth: number): unknown {
    const { halves, words } = this.views;
    const position = this.position++;
    const tag: Tag = (halves[position * 2 + 1] - MARK) | 0;
    if (tag < 0 || tag > Tag.Absent) return words[position];
    if (tag === Tag.Short) return this.shorts[this.shortCount++];
    return this.tagged(tag, halves[position * 2] >>> 0, depth);
  }

  private tagged(tag: Tag, payload: number, depth: number): unknown {
    switch (tag) {
      case Tag.Record:
        return this.node({}, this.shapes[payload], depth);
      case Tag.Shape:
        return this.node({}, this.shape(payload), depth);
      case Tag.List:
        return this.node(new Array(payload), payload, depth);
      case Tag.Object:
        return this.node({}, payload, depth);
      case Tag.Map:
        return this.node(new Map(), payload, depth);
      case Tag.Numbers:
        return this.numbered(copyNumbers(this.views.words, this.address() >>> 3, payload));
      case Tag.Text:
        return this.numbered(this.views.text(this.address(), payload));
      case Tag.Again:
        return this.nodes?.[payload];
      case Tag.Boolean:
        return payload !== 0;
      case Tag.Whole:
        return this.whole();
      case Tag.Date:
        return new Date(this.views.words[this.position++]);
      case Tag.String:
        return this.views.text(this.address(), payload);
      case Tag.Hosted:
        return this.handles.hosted.all[payload]?.value;
      case Tag.Function:
        return this.wrap(payload);
      case Tag.Ref:
        return this.wrap(payload, this.value(depth) as string);
      default:
        return tag === Tag.Null ? null : undefined;
    }
  }

  private numbered(node: unknown): unknown {
    this.nodes?.push(node);
    return node;
  }

  private node(node: object, extent: Extent, depth: number): object {
    this.nodes?.push(node);
    if (depth < DEEPEST_BODY) this.body(node, extent, depth + 1);
    else if (this.later) this.later.push([node, extent]);
    else this.later = [[node, extent]];
    return node;
  }

  private body(node: object, extent: Extent, depth: number): void {
    if (typeof extent !== "number") this.fields(node as Fields, extent, depth);
    else if (Array.isArray(node)) for (let i = 0; i < extent; i++) node[i] = this.value(depth);
    else this.entries(node, extent, depth);
  }

  private fields(record: Fields, shape: Shape, depth: number): void {
    const { keys } = shape;
    if (shape.defines) {
      shape.defines = keys.some(isInherited);
      for (const key of keys) define(record, key, this.value(depth));
    } else for (let i = 0; i < keys.length; i++) record[keys[i]] = this.value(depth);
  }

  private entries(node: object, count: number, depth: number): void {
    for (let i = 0; i < count; i++) {
      const key = this.value(depth) as string;
      const value = this.value(depth);
      if (node instanceof Map) node.set(key, value);
      else if (isInherited(key)) define(node, key, value);
      else (node as Fields)[key] = value;
    }
  }

  private wrap(handle: number, type?: string): object {
    const wrapper = this.handles.wrap(handle, type);
    this.wrappers?.push(wrapper);
    return wrapper;
  }

  private whole(): bigint {
    const { halves } = this.views;
    const at = this.position++ * 2;
    return (BigInt(halves[at + 1]) << 32n) | BigInt(halves[at] >>> 0);
  }

  private shape(count: number): Shape {
    const keys: string[] = [];
    while (keys.length < count) keys.push(this.value(0) as string);
    const shape = { keys, defines: count > MOST_ASSIGNED_FIELDS || keys.some(isInherited) };
    this.shapes.push(shape);
    return shape;
  }
}

/** Several times faster than `Array.from`, which goes through an iterator. */
function copyNumbers(words: Float64Array, start: number, count: number): number[] {
  const numbers = new Array<number>(count);
  for (let i = 0; i < count; i++) numbers[i] = words[start + i];
  return numbers;
}

/** As `__proto__` is. Assigning to such a key may not make a field. */
const isInherited = (key: string) => key in Object.prototype;

function define(object: object, key: string, value: unknown): void {
  Object.defineProperty(object, key, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}
