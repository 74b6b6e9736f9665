// Counting and removing in a map with scattered numbers for keys.
const counts = new Map();
for (let i = 0; i < 2000000; i++) {
  const key = (i % 5003) * 7919;
  counts.set(key, (counts.get(key) ?? 0) + 1);
  if (i % 11 === 0) counts.delete(key);
}
console.log(counts.size, counts.get(7919) ?? 0);
