function load() { import all, { * } from "modules/counter" }
function overwrite() {
  label = "mine"
  scratch = label
  return scratch
}
load() // expect: loading
console.log(label) // expect: from a .ghost file
console.log(overwrite(), label) // expect: mine mine
if (true) { items = [1] }
console.log(items) // expect: [1]
if (true) { count = 5 }
console.log(count) // expect: 5
count = 6
scratch // expect error: `scratch` is not defined
