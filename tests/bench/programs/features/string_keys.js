// Counting in a map with strings for keys.
const words = [];
for (let i = 0; i < 1000; i++) words.push(`word${(i * i) % 701}`);
const counts = new Map();
for (let i = 0; i < 2000000; i++) {
  const word = words[i % 1000];
  counts.set(word, (counts.get(word) ?? 0) + 1);
}
console.log(counts.size, counts.get("word4"));
