// From a message in wasm memory to JavaScript values, in the format of wasm/wire.h.
import { causedBy } from "./error.ts";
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
  try {
    return new Reader(views, address, handles, wrappers).read();
  } catch (error) {
    // JavaScript has its own limits on the length of a string and the size of a Map.
    throw causedBy("convert", error, "cannot convert the script's value: ");
  }
}

const NO_SHORTS: string[] = [];

/** As with Message, one is made for every call, so its fields are not `#private`. */
class Reader {
  private readonly views: Views;
  private readonly handles: Handles;
  /** In words. */
  private position: number;
  private readonly nodes: unknown[] = [];
  /** For each node, its keys if it is a record. */
  private readonly keys: (string[] | undefined)[] = [];
  private readonly shapes: string[][] = [];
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
    const start = this.address();
    this.shorts = length ? views.text(start, length).split(SEPARATOR) : NO_SHORTS;
  }

  read(): unknown {
    const value = this.value();
    for (let i = 0; i < this.nodes.length; i++) this.body(this.nodes[i], this.keys[i]);
    return value;
  }

  private body(node: unknown, keys: string[] | undefined): void {
    if (keys) for (const key of keys) define(node, key, this.value());
    while (this.views.halves[this.position * 2 + 1] !== MARK + Tag.End) {
      if (Array.isArray(node)) node.push(this.value());
      else if (node instanceof Map) node.set(this.value(), this.value());
      else define(node, this.value() as string, this.value());
    }
    this.position++;
  }

  private address(): number {
    return this.views.halves[this.position++ * 2] >>> 0;
  }

  private node(node: unknown, keys?: string[]): unknown {
    this.nodes.push(node);
    this.keys.push(keys);
    return node;
  }

  private value(): unknown {
    const { halves, words } = this.views;
    const position = this.position++;
    const tag: Tag = halves[position * 2 + 1] - MARK;
    if (tag < 0 || tag > Tag.Absent) return words[position];
    const payload = halves[position * 2] >>> 0;
    switch (tag) {
      case Tag.Boolean:
        return payload !== 0;
      case Tag.Whole:
        return this.whole();
      case Tag.Short:
        return this.shorts[this.shortCount++];
      case Tag.Date:
        return new Date(words[this.position++]);
      case Tag.String:
        return this.views.text(this.address(), payload);
      case Tag.Text:
        return this.node(this.views.text(this.address(), payload));
      case Tag.Again:
        return this.nodes[payload];
      case Tag.Numbers:
        return this.node(copyNumbers(words, this.address() >>> 3, payload));
      case Tag.List:
        return this.node([]);
      case Tag.Object:
        return this.node({});
      case Tag.Map:
        return this.node(new Map());
      case Tag.Shape:
        return this.node({}, this.shape(payload));
      case Tag.Record:
        return this.node({}, this.shapes[payload]);
      case Tag.Hosted:
        return this.handles.hosted.all[payload]?.value;
      case Tag.Function:
        return this.wrap(payload);
      case Tag.Ref:
        return this.wrap(payload, this.value() as string);
      default:
        return tag === Tag.Null ? null : undefined;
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

  private shape(count: number): string[] {
    const keys: string[] = [];
    while (keys.length < count) keys.push(this.value() as string);
    this.shapes.push(keys);
    return keys;
  }
}

/** Several times faster than `Array.from`, which goes through an iterator. */
function copyNumbers(words: Float64Array, start: number, count: number): number[] {
  const numbers = new Array<number>(count);
  for (let i = 0; i < count; i++) numbers[i] = words[start + i];
  return numbers;
}

function define(object: unknown, key: string, value: unknown): void {
  if (key !== "__proto__") (object as Record<string, unknown>)[key] = value;
  else {
    const ordinary = { writable: true, enumerable: true, configurable: true };
    Object.defineProperty(object, key, { value, ...ordinary });
  }
}
