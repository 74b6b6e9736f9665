function load() { import all, { * } from "modules/counter" }
function overwrite() { label = "local" }
load() // expect: loading
overwrite()
console.log(label) // expect: from a .ghost file
if (true) { count = 5 }
console.log(count) // expect: 5
count = 6
