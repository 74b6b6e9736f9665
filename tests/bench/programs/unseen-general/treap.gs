// A balanced search tree that is never changed: each insertion copies a path.
seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

class Node {
  constructor(key, rank, left, right) {
    this.key = key
    this.rank = rank
    this.left = left
    this.right = right
  }

  having(left, right) {
    return new Node(this.key, this.rank, left, right)
  }
}

function insert(node, key, rank) {
  if (node == null) { return new Node(key, rank, null, null) }
  if (key < node.key) {
    left = insert(node.left, key, rank)
    if (left.rank > node.rank) {
      return left.having(left.left, node.having(left.right, node.right))
    }
    return node.having(left, node.right)
  }
  right = insert(node.right, key, rank)
  if (right.rank > node.rank) {
    return right.having(node.having(node.left, right.left), right.right)
  }
  return node.having(node.left, right)
}

function depths(node, depth) {
  if (node == null) { return 0 }
  return depth + depths(node.left, depth + 1) + depths(node.right, depth + 1)
}

total = 0
for (round = 0; round < 30; round++) {
  tree = null
  for (i = 0; i < 5000; i++) {
    tree = insert(tree, random(100000), random(100000))
  }
  total += depths(tree, 1)
}
console.log(total)
