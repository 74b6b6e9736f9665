// Checks of the caller's arguments. Each gives the value back, or throws a `usage` error.
import { misuse } from "./error.ts";

export function checkType<T>(value: T, type: "string" | "function" | "boolean", name: string): T {
  return typeof value === type ? value : misuse(`\`${name}\` must be a ${type}`);
}

export function checkCount(value: unknown, name: string): number {
  return typeof value === "number" && value >= 0
    ? value
    : misuse(`\`${name}\` must be a number, 0 or more`);
}

/** For named fields, of which a Map or an array would silently have none. May be left out. */
export function checkFields<T extends object>(value: T | undefined, name: string): Partial<T> {
  if (value === undefined || value === null) return {};
  if (typeof value === "object" && !(Symbol.iterator in value)) return value;
  misuse(`\`${name}\` must be a plain object`);
}

/** May be left out. */
export function checkArray<T>(value: T[] | undefined, name: string): T[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : misuse(`\`${name}\` must be an array`);
}
