// Each of these loops wants the same variables in its own registers, one inside another.
import "ghost:ghost"
total = 0
inner = "for (k in 1..2) { total += 100 }"
for (i in 1..2) {
  total += 1
  ghost.execute("for (j in 1..2) { total += 10 ghost.execute(inner) }")
}
console.log(total) // expect: 842
