// The moments that a route lists, numbered by their position in the timeline.

import type { MomentKind, Recording } from "steep-lang/debug/slim";
import type { Grain, Route } from "./views.ts";

/** An operation that fails has no end, so its error stands for it. */
export const KINDS: Record<Grain, MomentKind[]> = {
  operations: ["operation", "error"],
  statements: ["statement", "operation", "return", "error"],
};

export interface Steps {
  count: number;
  /** The moments of up to `count` steps. */
  slice(position: number, count: number): Promise<number[]>;
  /** How many steps there are up to and including a moment. */
  countTo(index: number): Promise<number>;
}

function everyMoment({ length }: Recording): Steps {
  return {
    count: length,
    slice: async (position, count) =>
      Array.from({ length: Math.min(count, length - position) }, (_, at) => position + at),
    countTo: async (index) => index + 1,
  };
}

async function everyOperation(recording: Recording): Promise<Steps> {
  const filter = { kind: KINDS.operations };
  return {
    count: await recording.count(filter),
    async slice(position, count) {
      const found: number[] = [];
      let index = await recording.nth(filter, position);
      while (index !== undefined && found.push(index) < count) {
        index = await recording.next(index, filter);
      }
      return found;
    },
    countTo: (index) => recording.count(filter, index),
  };
}

function someMoments(indexes: number[]): Steps {
  return {
    count: indexes.length,
    slice: async (position, count) => indexes.slice(position, position + count),
    countTo: async (index) => indexes.findLastIndex((found) => found <= index) + 1,
  };
}

export async function stepsOf(recording: Recording, route: Route): Promise<Steps> {
  const { grain, list, showsReads } = route;
  if (grain === "statements") return everyMoment(recording);
  if (showsReads && !list) return everyOperation(recording);
  const access = showsReads ? undefined : (["make", "change"] as const);
  return someMoments(
    await recording.findOperations({ list: list?.id, access: access && [...access] }),
  );
}
