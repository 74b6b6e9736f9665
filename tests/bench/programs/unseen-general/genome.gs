// Counts the short runs in a strand of bases, and in its complement.
seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

bases = ["a", "c", "g", "t"]

function makeStrand(count) {
  letters = []
  for (i = 0; i < count; i++) { letters.push(bases[random(4)]) }
  return letters.join("")
}

function complement(strand) {
  partners = {}
  for (i = 0; i < 4; i++) { partners[bases[i]] = bases[3 - i] }
  letters = []
  for (i = strand.length() - 1; i >= 0; i--) { letters.push(partners[strand[i]]) }
  return letters.join("")
}

function countRuns(strand, width) {
  counts = {}
  for (i = 0; i <= strand.length() - width; i++) {
    run = strand.slice(i, i + width)
    counts[run] = counts.get(run, 0) + 1
  }
  return counts
}

total = 0
for (round = 0; round < 20; round++) {
  sample = makeStrand(10000)
  total += countRuns(sample, 6).length() + countRuns(complement(sample), 3)["gat"]
}
console.log(total)
