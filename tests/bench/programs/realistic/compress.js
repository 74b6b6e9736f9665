function compress(text, alphabet) {
  const codes = new Map([...alphabet].map((letter, code) => [letter, code]));
  const packed = [];
  let phrase = "";
  for (let i = 0; i < text.length; i++) {
    const letter = text[i];
    const longer = phrase + letter;
    if (codes.has(longer)) {
      phrase = longer;
    } else {
      packed.push(codes.get(phrase));
      codes.set(longer, codes.size);
      phrase = letter;
    }
  }
  packed.push(codes.get(phrase));
  return packed;
}

function expand(packed, alphabet) {
  const phrases = [...alphabet];
  let previous = phrases[packed[0]];
  const parts = [previous];
  for (let i = 1; i < packed.length; i++) {
    const phrase = phrases[packed[i]] ?? previous + previous[0];
    parts.push(phrase);
    phrases.push(previous + phrase[0]);
    previous = phrase;
  }
  return parts.join("");
}

const alphabet = "abcdefghijklmnopqrstuvwxyz ";
const vocabulary = "the leaves steep in hot water until green tea is ready to pour".split(" ");
const words = [];
let seed = 5;
for (let i = 0; i < 20000; i++) {
  seed = (seed * 16807) % 2147483647;
  words.push(vocabulary[seed % vocabulary.length]);
}
const text = words.join(" ");
let total = 0;
for (let round = 0; round < 20; round++) {
  const packed = compress(text, alphabet);
  if (expand(packed, alphabet) === text) total += packed.length;
}
console.log(total);
