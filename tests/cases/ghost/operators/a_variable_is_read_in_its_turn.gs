n = 1
function bump() {
  n = n + 10
  return 0
}
console.log(n + bump(), [n, bump(), n]) // expect: 1 [11, 0, 21]
n += bump()
console.log(n) // expect: 21
