// Long-lived closures that change what they captured.
function counter(step) {
  count = 0
  return function () {
    count += step
    return count
  }
}

counters = [counter(1), counter(2), counter(5)]
total = 0
for (i = 0; i < 20000000; i++) {
  next = counters[i % 3]
  total += next() % 10
}
console.log(total)
