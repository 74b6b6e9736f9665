import "ghost:math"
import "ghost:random"

random.seed(7.9)
first = random.random()
math.randomSeed(7.9)
console.log(random.currentSeed)       // expect: 7
console.log(random.random() == first) // expect: true
