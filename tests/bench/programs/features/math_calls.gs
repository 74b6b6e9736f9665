// The library's functions of numbers.
import "ghost:math"

total = 0
for (i = 0; i < 3000000; i++) {
  angle = i % 628 / 100
  total += math.max(math.sin(angle), math.cos(angle)) + math.min(math.log(angle + 1), math.sqrt(angle))
}
console.log(math.floor(total))
