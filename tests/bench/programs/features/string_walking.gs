// Visiting each character of a string.
text = "pack my box with five dozen liquor jugs ".repeat(40)
early = 0
for (round in 1..6000) {
  for (letter in text.split("")) {
    if (letter >= "a" and letter <= "m") { early++ }
  }
}
console.log(early)
