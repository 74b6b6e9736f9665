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

let lastReading = 0;
let lastSteps = 0;
/** The estimated time since the reading last changed. */
let stillMs = 0;
let aheadMs = 0;

/** `steps` is the count of the run that asks, which has done some work if that has changed. */
export function steadyNow(steps = lastSteps): number {
  const reading = performance.now();
  if (reading === lastReading) {
    const passed = steps > lastSteps ? STEPS_MS : READING_MS;
    stillMs += passed;
    if (stillMs > LONGEST_TICK_MS) aheadMs += passed;
  } else {
    lastReading = reading;
    stillMs = 0;
  }
  lastSteps = steps;
  return reading + aheadMs;
}
