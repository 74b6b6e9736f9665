count = 0
function bump() {
  count = count + 1
  step = 1
}
bump()
if (true) { count = count + 5 }
console.log(count) // expect: 6
console.log(step) // expect error: `step` is not defined
