[a, b, c] = [1, 2]
console.log(a, b, c) // expect: 1 2 null
;[a, b] = [b, a]
;[c] = [7, 8]
console.log(a, b, c) // expect: 2 1 7
;[a, b] = [...[5, 6], 7]
;[] = []
{x, y: z, length,} = {x: 1, y: 2}
console.log(a, b, x, z, length) // expect: 5 6 1 2 null
function local() {
  [p, q] = [1, 2];
  [p, q] = [q, p + q]
  return [p, q]
}
console.log(local()) // expect: [2, 3]
