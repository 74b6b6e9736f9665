// Counting and removing in a map with scattered numbers for keys.
counts = {}
for (i = 0; i < 2000000; i++) {
  key = i % 5003 * 7919
  counts[key] = counts.get(key, 0) + 1
  if (i % 11 == 0) { counts.remove(key) }
}
console.log(counts.length(), counts.get(7919, 0))
