// unshift moves every element, so a queue is a ring.
const mask = 1023;
const ring = Array.from({ length: mask + 1 }, (_, i) => i);
let start = 0,
  end = 1000,
  total = 0;
for (let i = 0; i < 2500000; i++) {
  if (i % 3 === 0) {
    total += ring[--end & mask];
    ring[--start & mask] = i % 100;
  } else {
    total += ring[start++ & mask];
    ring[end++ & mask] = i % 100;
  }
}
console.log(total);
