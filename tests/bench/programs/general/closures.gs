function counter(step) {
  count = 0
  return function () {
    count += step
    return count
  }
}

function compose(f, g) { return function (x) { return g(f(x)) } }

function run(rounds) {
  total = 0
  for (i = 0; i < rounds; i++) {
    next = counter(i % 7)
    both = compose(function (x) { return x + i }, function (x) { return x * 2 })
    for (j in 1..4) { total += both(next()) }
  }
  return total
}
console.log(run(300000))
