// Counting in a map with strings for keys.
words = []
for (i = 0; i < 1000; i++) { words.push(`word${(i * i) % 701}`) }
counts = {}
for (i = 0; i < 2000000; i++) {
  word = words[i % 1000]
  counts[word] = counts.get(word, 0) + 1
}
console.log(counts.length(), counts["word4"])
