// Counts the short runs in a strand of bases, and in its complement.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const bases = ["a", "c", "g", "t"];

function makeStrand(count) {
  const letters = [];
  for (let i = 0; i < count; i++) letters.push(bases[random(4)]);
  return letters.join("");
}

function complement(strand) {
  const partners = new Map();
  for (let i = 0; i < 4; i++) partners.set(bases[i], bases[3 - i]);
  const letters = [];
  for (let i = strand.length - 1; i >= 0; i--) letters.push(partners.get(strand.charAt(i)));
  return letters.join("");
}

function countRuns(strand, width) {
  const counts = new Map();
  for (let i = 0; i <= strand.length - width; i++) {
    const run = strand.substring(i, i + width);
    counts.set(run, (counts.get(run) ?? 0) + 1);
  }
  return counts;
}
let total = 0;
for (let round = 0; round < 20; round++) {
  const sample = makeStrand(10000);
  total += countRuns(sample, 6).size + countRuns(complement(sample), 3).get("gat");
}
console.log(total);
