// The clock that limits, sleeps and slices of time are measured on.
//
// Some hosts, such as a deployed Cloudflare Worker, hold `performance.now` still until there is
// I/O, so a loop would never reach its time limit. There this clock goes on by an estimate of the
// work that has been done.

/** Longer than the tick of any clock that is merely coarse. */
const LONGEST_TICK_MS = 200;
/** About the least that a reading takes, and the steps between two checks of a run's limits. */
const READING_MS = 0.00002;
const STEPS_MS = 0.1;

/** Every call of a host function reads the clock, and in Node this global is a slow getter. */
const timer = performance;

/** Fields, since V8 would allocate for each fraction that is stored in a variable. */
const last = {
  reading: Number.NaN,
  steps: 0,
  /** The estimated time since the reading changed. */
  stillMs: 0,
  aheadMs: 0,
};

/** `steps` is the count of the run that asks, which has done some work if that has changed. */
export function steadyNow(steps = last.steps): number {
  const reading = timer.now();
  if (reading === last.reading) {
    const passed = steps > last.steps ? STEPS_MS : READING_MS;
    last.stillMs += passed;
    if (last.stillMs > LONGEST_TICK_MS) last.aheadMs += passed;
  } else {
    last.reading = reading;
    last.stillMs = 0;
  }
  last.steps = steps;
  return reading + last.aheadMs;
}
