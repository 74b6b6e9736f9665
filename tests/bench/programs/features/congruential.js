// A linear congruential generator, whose products need more than 32 bits.
let state = 1;

function next() {
  state = (state * 1664525 + 1013904223) % 4294967296;
  return state / 4294967296;
}
let hits = 0;
for (let i = 0; i < 3000000; i++) {
  if (next() < 0.25) hits++;
}
console.log(hits, state);
