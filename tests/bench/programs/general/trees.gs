class Node {
  constructor(left, right) { this.left = left; this.right = right }
}

function build(depth) {
  if (depth == 0) { return new Node(null, null) }
  return new Node(build(depth - 1), build(depth - 1))
}

function count(node) {
  if (node.left == null) { return 1 }
  return 1 + count(node.left) + count(node.right)
}

kept = build(14)
total = 0
for (round in 0..119) { total += count(build(8 + round % 6)) }
console.log(total, count(kept))
