// Counting words: reads the Input box, or a proverb if that is empty.

line = console.read()
words = (line ? line : "a cup of tea is a cup of peace").split(" ")

tally = words.unique().map(function (word) {
  same = words.filter(function (w) { return w == word })
  return {word, times: same.length()}
})

ranked = tally.sort(function (a, b) { return b.times - a.times })
for (entry in ranked) {
  console.log(entry.word, entry.times)
}
