// Reading a string by position.
const text = "the quick brown fox jumps over the lazy dog ".repeat(40);
let doubled = 0;
for (let round = 0; round < 8000; round++) {
  for (let i = 5; i < text.length; i++) {
    if (text.charAt(i) === text.charAt(i - 5)) doubled++;
  }
}
console.log(doubled);
