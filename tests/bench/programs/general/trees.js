function build(depth) {
  if (depth === 0) return { left: null, right: null };
  return { left: build(depth - 1), right: build(depth - 1) };
}

function count(node) {
  if (node.left === null) return 1;
  return 1 + count(node.left) + count(node.right);
}

const kept = build(14);
let total = 0;
for (let round = 0; round < 120; round++) total += count(build(8 + (round % 6)));
console.log(total, count(kept));
