const { min } = Math;

function distance(a, b) {
  let previous = [];
  for (let j = 0; j <= b.length; j++) previous[j] = j;
  for (let i = 0; i < a.length; i++) {
    const current = [i + 1],
      letter = a.charCodeAt(i);
    for (let j = 0; j < b.length; j++) {
      const change = letter === b.charCodeAt(j) ? 0 : 1;
      current[j + 1] = min(previous[j] + change, previous[j + 1] + 1, current[j] + 1);
    }
    previous = current;
  }
  return previous[b.length];
}

const syllables = ["ka", "mi", "ro", "tan", "shi", "ne", "yu", "dor"];
let seed = 11;
function randomWord() {
  let word = "";
  for (let i = 0; i < 4; i++) {
    seed = (seed * 16807) % 2147483647;
    word += syllables[seed % 8];
  }
  return word;
}

const dictionary = Array.from({ length: 500 }, randomWord);
let total = 0;
for (let i = 0; i < 60; i++) {
  const typed = `${randomWord()}s`;
  total += min(...dictionary.map((word) => distance(typed, word)));
}
console.log(total);
