import "ghost:ghost"
total = 1
function run(source) {
  hidden = 1
  return ghost.execute(source)
}
console.log(run("total = total + 1; added = 5; total * 10"), total, added) // expect: 20 2 5
console.log(run("x = 1"), run(""), run("return 3")) // expect: null null 3
for (i in 1..3) {
  total += 1
  run("total *= 2")
}
console.log(total, total + run("total = 0; 1"), total) // expect: 30 31 0
run("hidden") // expect error: name error: `hidden` is not defined
