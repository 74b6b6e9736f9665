words = []
for (i in 0..4999) { words.push(`word${i}`) }

total = 0
for (round in 1..40) {
  counts = {}; seen = {}
  for (i in 0..39999) {
    word = words[(i * 7) % 5000]
    counts[word] = counts.get(word, 0) + 1
    key = (i * 31) % 20011 * 97
    if (seen.has(key)) { seen.remove(key) } else { seen[key] = i }
  }
  for (word, count in counts) { total += word.length() * count }
  for (position in seen) { total += position }
}
console.log(total)
