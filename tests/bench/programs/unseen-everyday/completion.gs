// Suggests the ends of words, from a tree of their letters.
seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

syllables = ["ka", "ri", "mo", "sen", "ta", "lu", "kin", "ro", "me"]

function makeWord() {
  text = ""
  count = 2 + random(3)
  for (i = 0; i < count; i++) { text += syllables[random(9)] }
  return text
}

function makeNode() {
  return {uses: 0, children: {}}
}

function descend(root, word) {
  node = root
  for (i = 0; i < word.length(); i++) {
    letter = word[i]
    if (!node.children.has(letter)) { node.children[letter] = makeNode() }
    node = node.children[letter]
  }
  return node
}

function gather(node, prefix, found) {
  if (node.uses > 0) { found.push({word: prefix, uses: node.uses}) }
  for (letter, child in node.children) { gather(child, `${prefix}${letter}`, found) }
  return found
}

total = 0
for (round = 0; round < 70; round++) {
  tree = makeNode()
  for (n = 0; n < 2000; n++) {
    leaf = descend(tree, makeWord())
    leaf.uses++
  }
  for (typed in syllables) {
    common = gather(descend(tree, typed), typed, []).filter(function (entry) {
      return entry.uses > 1
    })
    total += common.reduce(function (sum, entry) {
      return sum + entry.word.length() * entry.uses
    }, 0)
  }
}
console.log(total)
