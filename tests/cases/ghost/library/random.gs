import "ghost:random"
random.seed(5)
first = random.random()
random.seed(5)
console.log(random.currentSeed, random.random() == first) // expect: 5 true
console.log((1..100).every(function () {
  n = random.random(10, 12)
  return n >= 10 and n < 12 and random.random(0.5) < 0.5 and random.random(-9, -5) >= 0
})) // expect: true
random.seed()
seed = random.currentSeed
first = random.random()
random.seed(seed)
console.log(seed != 5, random.random() == first) // expect: true true
