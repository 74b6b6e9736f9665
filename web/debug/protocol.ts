// The exports of wasm/recording.c, and what both a recording and a replay do with them.
import { Gauge, type Look } from "../generated/engine.ts";
import type { Exports } from "../machine.ts";

/** As a moment or an operation. */
export const NEVER = -1;

export interface RecordingExports extends Exports {
  record(vm: number): boolean;
  gauge(vm: number, gauge: Gauge): number;
  aim(vm: number, moment: number, writes: number, operation: number, arms: boolean): void;
  follow(vm: number, operation: number, ...window: number[]): void;
  survey(vm: number): void;
  hold(vm: number): void;
  look(vm: number, look: Look): number;
}

/** A state that is alone in its memory. */
export class State {
  constructor(
    readonly exports: RecordingExports,
    readonly vm: number,
  ) {}

  gauge(gauge: Gauge): number {
    return this.exports.gauge(this.vm, gauge);
  }

  /** The number of the next moment. */
  get passed(): number {
    return this.gauge(Gauge.Passed);
  }

  /** A view, good until wasm next runs. */
  bytes(start: Gauge, end: Gauge): Uint8Array {
    const from = this.gauge(start);
    return new Uint8Array(this.exports.memory.buffer, from, this.gauge(end) - from);
  }

  /** A view of the first `count` of this chapter: a place and a depth for each. */
  footprints(count: number): Uint32Array {
    return new Uint32Array(this.exports.memory.buffer, this.gauge(Gauge.Footprints), count * 2);
  }
}
