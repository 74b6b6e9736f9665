// Joining short lists of words, and of numbers.
const words = ["green", "black", "white", "oolong", "mint", "jasmine"];
const scores = [0, 0, 0, 0, 0];
let total = 0;
for (let i = 0; i < 400000; i++) {
  words[i % 6] = words[(i * 5 + 1) % 6];
  scores[i % 5] = i % 1000;
  total += words.join(", ").length + scores.join("-").length;
}
console.log(total);
