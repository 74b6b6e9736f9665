// Reading a string by position.
text = "the quick brown fox jumps over the lazy dog ".repeat(40)
doubled = 0
for (round = 0; round < 8000; round++) {
  for (i = 5; i < text.length(); i++) { if (text[i] == text[i - 5]) { doubled++ } }
}
console.log(doubled)
