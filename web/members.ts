// One use of a member's name by scripts: reading, calling or writing it, on any hosted object.
import { SteepError } from "./error.ts";
import { classNameOf, ownerOf, type Rule } from "./exposure.ts";
import { Access } from "./generated/engine.ts";
import type { Hosted } from "./hosted.ts";
import { isPlain } from "./kinds.ts";

/** What `read` gives for a member that does not exist, or that scripts may not know of. */
export const MISSING: unique symbol = Symbol();

type Fields = Record<string, unknown>;

export class MemberUse {
  /** The last rule, and for a write the last prototype, that allowed it. */
  private allowedBy: Rule | undefined = undefined;
  private allowedOn: object | null = null;

  constructor(
    readonly name: string,
    readonly access: Access,
  ) {}

  /** The error for a use that the rules forbid. A hidden member is only missing. */
  refusal({ value, rule }: Hosted): SteepError | undefined {
    if (!rule) return this.opaque(value);
    if (this.access !== Access.Write) return undefined;
    const prototype = Object.getPrototypeOf(value);
    if (rule === this.allowedBy && prototype === this.allowedOn) return undefined;
    if (!rule.letsWrite(prototype, this.name)) return this.readOnly(value, rule);
    this.allowedBy = rule;
    this.allowedOn = prototype;
    return undefined;
  }

  read({ value: object, rule }: Hosted): unknown {
    const { name } = this;
    if (rule !== this.allowedBy && !rule?.shows(name)) return MISSING;
    this.allowedBy = rule;
    if (name in Object.prototype && !ownerOf(object, name)) return MISSING;
    const value = (object as Fields)[name];
    return value === undefined && !(name in object) ? MISSING : value;
  }

  /** Throws, being strict code, if the object is frozen or the member has no setter. */
  write({ value: object }: Hosted, value: unknown): void {
    (object as Fields)[this.name] = value;
  }

  private opaque(object: object): SteepError {
    const type = classNameOf(object);
    const error = new SteepError("convert", `cannot use \`${this.name}\` of an opaque ${type}`);
    // `expose` refuses the class Object, and Math and its like have no class.
    const entry = type === "Object" || isPlain(object) ? "{ object }" : `{ type: ${type} }`;
    error.hint =
      type === "Promise"
        ? "a script waits only for a promise that a host function or method returns"
        : `scripts can look into it only if the host lists \`${entry}\` in \`expose\``;
    return error;
  }

  private readOnly(object: object, rule: Rule): SteepError {
    const type = classNameOf(object);
    const error = new SteepError("runtime", `\`${this.name}\` of ${type} is not writable`);
    error.hint = rule.listsForWriting(this.name)
      ? "`write` lists it, but it is hidden: see `only` in `expose`"
      : "scripts can assign only to what the host lists under `write` in `expose`";
    error.category = "property";
    return error;
  }
}
