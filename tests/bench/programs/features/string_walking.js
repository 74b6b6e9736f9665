// Visiting each character of a string.
const text = "pack my box with five dozen liquor jugs ".repeat(40);
let early = 0;
for (let round = 0; round < 6000; round++) {
  for (const letter of text) {
    if (letter >= "a" && letter <= "m") early++;
  }
}
console.log(early);
