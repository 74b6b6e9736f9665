import { type Signal, signal } from "@preact/signals";
import { readRecord, writeRecord } from "./storage.ts";

/** A signal that is remembered between visits, where storage allows. */
export function preference<T extends string | number | boolean>(
  name: string,
  initial: T,
): Signal<T> {
  const key = `preference:${name}`;
  const stored = readRecord(key).value;
  const state = signal(typeof stored === typeof initial ? (stored as T) : initial);
  let known = state.peek();
  state.subscribe((value) => {
    if (value !== known) writeRecord(key, { value });
    known = value;
  });
  return state;
}
