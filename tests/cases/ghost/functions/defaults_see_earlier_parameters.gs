function box(width, height = width * 2, tags = []) {
  tags.push(1)
  return [width, height, tags]
}
console.log(box(1), box(1, null), box(1, 5, [0], "extra")) // expect: [1, 2, [1]] [1, null, [1]] [1, 5, [0, 1]]
function odd(a = if (true) { t = 2; t * t }, b = function named() { return a },) { return b() }
console.log(odd()) // expect: 4
