// Wraps a text to several widths, and justifies each line.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const vocabulary = "a pot of green tea should steep briefly in water that has cooled".split(" ");

function makeText(count) {
  const words = [];
  for (let i = 0; i < count; i++) words.push(vocabulary[random(vocabulary.length)]);
  return words.join(" ");
}

function justify(words, spare) {
  let text = words[0];
  for (let i = 1; i < words.length; i++) {
    const extra = Math.floor(spare / (words.length - i));
    spare -= extra;
    text += `${" ".repeat(1 + extra)}${words[i]}`;
  }
  return text;
}

function wrap(text, width) {
  const lines = [];
  let line = [];
  let used = -1;
  for (const word of text.split(" ")) {
    if (used + 1 + word.length > width) {
      lines.push(justify(line, width - used));
      line = [];
      used = -1;
    }
    line.push(word);
    used += 1 + word.length;
  }
  lines.push(line.join(" "));
  return lines;
}
const essay = makeText(2000);
let total = 0;
for (let round = 0; round < 400; round++) {
  const lines = wrap(essay, 30 + (round % 50));
  total += lines.join("\n").length + lines.filter((line) => line.startsWith("tea")).length;
}
console.log(total);
