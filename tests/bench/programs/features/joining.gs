// Joining short lists of words, and of numbers.
words = ["green", "black", "white", "oolong", "mint", "jasmine"]
scores = [0, 0, 0, 0, 0]
total = 0
for (i = 0; i < 400000; i++) {
  words[i % 6] = words[(i * 5 + 1) % 6]
  scores[i % 5] = i % 1000
  total += words.join(", ").length() + scores.join("-").length()
}
console.log(total)
