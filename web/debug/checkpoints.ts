// Copies of a paused state's memory, from which a replay can start.
import { Gauge } from "../generated/engine.ts";
import type { State } from "./protocol.ts";
import type { TapePosition } from "./tape.ts";

/** A checkpoint shares each piece that is the same in the one before, as most of a large heap is. */
const PIECE_BYTES = 1 << 16;
const WASM_PAGE_BYTES = 1 << 16;
const MOST_BYTES = 96 << 20;

export interface Checkpoint {
  /** Moments, and list operations that have started. */
  passed: number;
  operations: number;
  tape: TapePosition;
  /** If the run is only waiting for its turn: the `pauseAt` to go on with. */
  resumesWith: number | undefined;
  data: Uint8Array;
  heap: Int32Array[];
}

function areEqual(piece: Int32Array, earlier: Int32Array | undefined): boolean {
  if (earlier?.length !== piece.length) return false;
  for (let at = 0; at < piece.length; at++) if (piece[at] !== earlier[at]) return false;
  return true;
}

export function takeCheckpoint(
  state: State,
  tape: TapePosition,
  resumesWith: number | undefined,
  earlier?: Checkpoint,
): Checkpoint {
  const { buffer, byteOffset, length } = state.bytes(Gauge.Heap, Gauge.HeapEnd);
  const heap: Int32Array[] = [];
  for (let start = 0; start < length; start += PIECE_BYTES) {
    const piece = new Int32Array(
      buffer,
      byteOffset + start,
      Math.min(PIECE_BYTES, length - start) / 4,
    );
    const known = earlier?.heap[heap.length];
    heap.push(known && areEqual(piece, known) ? known : piece.slice());
  }
  const data = state.bytes(Gauge.Data, Gauge.DataEnd).slice();
  const operations = state.gauge(Gauge.Operations);
  return { passed: state.passed, operations, tape: { ...tape }, resumesWith, data, heap };
}

export function restoreCheckpoint(state: State, { data, heap }: Checkpoint): void {
  const { memory } = state.exports;
  const start = state.gauge(Gauge.Heap);
  const lacking = start + heap.length * PIECE_BYTES - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / WASM_PAGE_BYTES));
  state.bytes(Gauge.Data, Gauge.DataEnd).set(data);
  const words = new Int32Array(memory.buffer, start);
  for (const [at, piece] of heap.entries()) words.set(piece, (at * PIECE_BYTES) / 4);
}

/** What a checkpoint adds to the one before it. */
export function ownBytes({ data, heap }: Checkpoint, earlier: Checkpoint | undefined): number {
  return data.length + heap.filter((piece, at) => piece !== earlier?.heap[at]).length * PIECE_BYTES;
}

/** The checkpoints of a run as it goes on. It spaces them out to bound their time and memory. */
export class CheckpointKeeper {
  checkpoints: Checkpoint[] = [];
  #bytes = 0;
  #intervalMs = 4;
  #dueAt = 0;

  offer(state: State, tape: TapePosition, resumesWith: number | undefined): void {
    const start = performance.now();
    if (start < this.#dueAt) return;
    const last = this.checkpoints.at(-1);
    if (last && state.bytes(Gauge.Heap, Gauge.HeapEnd).length > MOST_BYTES) return;
    const checkpoint = takeCheckpoint(state, tape, resumesWith, last);
    this.checkpoints.push(checkpoint);
    if (last) this.#bytes += ownBytes(checkpoint, last);
    while (this.#bytes > MOST_BYTES) this.#thin();
    // Copying may take a seventh of the time at most.
    const end = performance.now();
    this.#dueAt = end + Math.max(this.#intervalMs, (end - start) * 6);
  }

  #thin(): void {
    const kept = this.checkpoints.filter((_, at) => at % 2 === 0);
    this.checkpoints = kept;
    this.#bytes = kept.slice(1).reduce((sum, next, at) => sum + ownBytes(next, kept[at]), 0);
    this.#intervalMs *= 2;
  }
}
