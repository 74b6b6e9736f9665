// Suggests the ends of words, from a tree of their letters.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const syllables = ["ka", "ri", "mo", "sen", "ta", "lu", "kin", "ro", "me"];

function makeWord() {
  let text = "";
  const count = 2 + random(3);
  for (let i = 0; i < count; i++) text += syllables[random(9)];
  return text;
}

function makeNode() {
  return { uses: 0, children: new Map() };
}

function descend(root, word) {
  let node = root;
  for (let i = 0; i < word.length; i++) {
    const letter = word.charAt(i);
    if (!node.children.has(letter)) node.children.set(letter, makeNode());
    node = node.children.get(letter);
  }
  return node;
}

function gather(node, prefix, found) {
  if (node.uses > 0) found.push({ word: prefix, uses: node.uses });
  for (const [letter, child] of node.children) gather(child, `${prefix}${letter}`, found);
  return found;
}
let total = 0;
for (let round = 0; round < 70; round++) {
  const tree = makeNode();
  for (let n = 0; n < 2000; n++) {
    const leaf = descend(tree, makeWord());
    leaf.uses++;
  }
  for (const typed of syllables) {
    const common = gather(descend(tree, typed), typed, []).filter((entry) => entry.uses > 1);
    total += common.reduce((sum, entry) => sum + entry.word.length * entry.uses, 0);
  }
}
console.log(total);
