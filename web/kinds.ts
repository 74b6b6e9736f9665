// What kind of object a value is. Unlike `instanceof`, these know those of another realm too, such
// as a frame's or a test runner's.

export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || !prototype || !Object.getPrototypeOf(prototype);
}

/** The tag spares other objects an exception, and the method finds out one that only claims it. */
function isOf(value: object, tag: string, method: (...args: never[]) => unknown): boolean {
  if (Object.prototype.toString.call(value) !== `[object ${tag}]`) return false;
  try {
    Reflect.apply(method, value, []);
    return true;
  } catch {
    return false;
  }
}

export const isSet = (value: object): value is Set<unknown> =>
  value instanceof Set || isOf(value, "Set", Set.prototype.has);

export const isMap = (value: object): value is Map<unknown, unknown> =>
  value instanceof Map || isOf(value, "Map", Map.prototype.has);

export const isDate = (value: object): value is Date =>
  value instanceof Date || isOf(value, "Date", Date.prototype.getTime);

/** Through its own method, so that a reactive proxy of a date works. */
export const timeOf = (date: Date): number => Number(date.getTime());

const byteLength = Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, "byteLength")?.get;

/** The items of a typed array, or the bytes of an ArrayBuffer or DataView. */
export function asBytes(value: object): ArrayLike<unknown> | undefined {
  if (ArrayBuffer.isView(value)) {
    if ("length" in value) return value as Int8Array;
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  const isBuffer = isOf(value, "ArrayBuffer", byteLength as () => number);
  return isBuffer ? new Uint8Array(value as ArrayBuffer) : undefined;
}
