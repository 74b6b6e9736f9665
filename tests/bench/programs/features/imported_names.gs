// A module's members, by their own names and through an alias.
import m, { floor, sqrt } from "ghost:math"

total = 0
for (i = 0; i < 20000000; i++) { total += floor(sqrt(i) * m.pi) + m.abs(50 - i % 100) }
console.log(total)
