// Hearing in good time what JavaScript has dropped.
//
// To JavaScript's collector a ref or an instance is a few bytes, however much wasm memory it keeps
// alive, so the collector may not run until long after that memory is full. No program can call
// it. But every engine counts the bytes of ArrayBuffers, and collects when there are many.
import { IS_WORKERD, nextTurn } from "./turns.ts";

/** Nothing writes to these buffers, so the system gives them addresses but no memory. */
const BALLAST_BYTES = 64 << 20;
const MOST_BALLAST = 16;
/** An engine may spread a collection over many turns. */
const LONGEST_WAIT_MS = 500;

/** Calls the function that an object was registered with. Some settings of workerd have none. */
export const finalizers: FinalizationRegistry<() => void> | undefined =
  globalThis.FinalizationRegistry && new FinalizationRegistry((finalize) => finalize());

/**
 * Each is dropped in its turn, to hear of a collection. A new object would not do: it may die in a
 * collection of young objects only, which leaves older garbage alone. These have outlived two.
 */
const elders = [{}, {}];

function afterFullCollection(notify: () => void): void {
  elders.push({});
  finalizers?.register(elders.shift() as object, notify);
}

let collection: Promise<void> | undefined;

/** Settles once JavaScript has collected its garbage, or has been given every reason to. */
export function provokeCollection(): Promise<void> {
  if (IS_WORKERD) return nextTurn();
  collection ??= addBallast().finally(() => {
    collection = undefined;
  });
  return collection;
}

async function addBallast(): Promise<void> {
  // The target of a WeakRef lives at least to the end of the turn in which it was used.
  await nextTurn();
  let hasCollected = false;
  afterFullCollection(() => {
    hasCollected = true;
  });
  const ballast: ArrayBuffer[] = [];
  try {
    while (!hasCollected && ballast.length < MOST_BALLAST) {
      ballast.push(new ArrayBuffer(BALLAST_BYTES));
      await nextTurn();
    }
  } catch {
    // An engine collects before it refuses a buffer.
  }
  for (let waited = 0; !hasCollected && waited < LONGEST_WAIT_MS; waited += 4) {
    await new Promise((resolve) => setTimeout(resolve, 4));
  }
}

/** Says when memory that dropped objects may be holding has grown enough to be worth a collection. */
export class Gauge {
  /** The bytes that are known to be in real use. */
  #live = 0;

  /** How much of the room for growth `bytes` takes: 0 for none and 1 for all. */
  level(bytes: number, limit: number): number {
    const live = Math.min(this.#live, bytes);
    this.#live = live;
    // The least room keeps collections apart near the limit, and the most serves if there is none.
    const room = Math.min(Math.max(limit - live, limit / 16), Math.max(2 * live, 512 << 20));
    return (bytes - live) / room;
  }

  /** For the bytes that are left after a collection. */
  settle(bytes: number): void {
    this.#live = bytes;
  }
}
