// Which of an application's objects scripts may look into, and which of their members.
import { checkArray, checkFields, checkType } from "./checks.ts";
import { misuse } from "./error.ts";
import type { Exposure } from "./types.ts";

const NEVER_REACHED = ["constructor", "prototype", "__proto__"];

/** One entry of `expose`. */
export class Rule {
  readonly #only: Set<string> | undefined;
  readonly #write: Set<string> | true;

  constructor(only: Exposure["only"], write: Exposure["write"]) {
    this.#only = only ? readNames(only, "only") : undefined;
    this.#write = write === true || readNames(write || [], "write");
  }

  shows(name: string): boolean {
    return !NEVER_REACHED.includes(name) && (this.#only?.has(name) ?? !name.startsWith("_"));
  }

  listsForWriting(name: string): boolean {
    return this.#write !== true && this.#write.has(name);
  }

  /** `true` covers data, not behaviour: a script could otherwise replace what the host calls. */
  letsWrite(prototype: object | null, name: string): boolean {
    if (!this.shows(name)) return false;
    if (this.#write !== true) return this.listsForWriting(name);
    if (name in Object.prototype || name === "then" || name === "toJSON") return false;
    const owner = ownerOf(prototype, name);
    return !owner || typeof Object.getOwnPropertyDescriptor(owner, name)?.value !== "function";
  }
}

function readNames(names: readonly string[], field: string): Set<string> {
  const list = checkArray(names as string[], `expose[].${field}`);
  return new Set(list.map((name) => checkType(name, "string", `expose[].${field}[]`)));
}

export class Rules {
  readonly #byObject = new Map<object, Rule>();
  readonly #byPrototype = new Map<object, Rule>();

  constructor(entries: readonly Exposure[]) {
    for (const entry of checkArray(entries as Exposure[], "expose")) {
      if (typeof entry === "function")
        misuse("`expose` takes `{ type: Class }`, not the class alone");
      const { type, object, only, write, ...rest } = checkFields(entry, "expose[]");
      // A misspelt `only` would otherwise expose everything.
      for (const name of Object.keys(rest)) misuse(`\`expose\` has no field called \`${name}\``);
      if (!type === !object) misuse("each entry of `expose` must have a `type` or an `object`");
      const target: unknown = object ?? checkType(type, "function", "expose[].type")?.prototype;
      const isRoot = type && (!target || !Object.getPrototypeOf(target));
      if (typeof target !== "object" || isRoot || isGlobalObject(target as object)) {
        misuse("`expose` takes classes and objects, but not functions, Object or globalThis");
      }
      const rules = object ? this.#byObject : this.#byPrototype;
      if (rules.has(target as object)) misuse("`expose` lists the same type or object twice");
      rules.set(target as object, new Rule(only, write));
    }
  }

  /** The object's own rule, or else that of its nearest class. */
  ruleFor(object: object): Rule | undefined {
    let rule = this.#byObject.get(object);
    for (let at = Object.getPrototypeOf(object); at && !rule; at = Object.getPrototypeOf(at)) {
      rule = this.#byPrototype.get(at);
    }
    return rule;
  }
}

/** Where `name` is defined, along the prototypes but for the `Object.prototype` of any realm. */
export function ownerOf(object: object | null, name: string): object | undefined {
  for (let at = object; at; at = Object.getPrototypeOf(at)) {
    if (!Object.hasOwn(at, name)) continue;
    return !Object.getPrototypeOf(at) && isPrototype(at) ? undefined : at;
  }
  return undefined;
}

/** By descriptor, so that no getter runs. */
export const ownValue = (object: object, name: string) =>
  Object.getOwnPropertyDescriptor(object, name)?.value;

function isPrototype(object: object): boolean {
  return (
    Object.hasOwn(object, "constructor") && ownValue(object, "constructor")?.prototype === object
  );
}

const isGlobalObject = (object: object) =>
  Object.hasOwn(object, "globalThis") && ownValue(object, "globalThis") === object;

/** Whether a script must not get `value` from an exposed object, even as a handle. */
export function isOutOfBounds(value: object): boolean {
  if (typeof value !== "function") return isPrototype(value) || isGlobalObject(value);
  // Those that run text as code, in any realm: `eval`, `Function`, and its async and generator heirs.
  const maker = value.constructor;
  return (
    value === maker ||
    Object.getPrototypeOf(value) === maker ||
    isPrototype(value) ||
    (value.name === "eval" && Function.prototype.toString.call(value).includes("[native code]"))
  );
}

export function classNameOf(object: object): string {
  const name = Object.getPrototypeOf(object)?.constructor?.name;
  return typeof name === "string" && name ? name : "Object";
}
