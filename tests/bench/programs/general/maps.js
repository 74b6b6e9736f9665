const words = [];
for (let i = 0; i < 5000; i++) words.push(`word${i}`);

let total = 0;
for (let round = 0; round < 40; round++) {
  const counts = new Map(),
    seen = new Map();
  for (let i = 0; i < 40000; i++) {
    const word = words[(i * 7) % 5000];
    counts.set(word, (counts.get(word) ?? 0) + 1);
    const key = ((i * 31) % 20011) * 97;
    if (!seen.delete(key)) seen.set(key, i);
  }
  for (const [word, count] of counts) total += word.length * count;
  for (const position of seen.values()) total += position;
}
console.log(total);
