queue = 0..999
total = 0
for (i in 0..2499999) {
  if (i % 3 == 0) {
    total += queue.pop()
    queue.unshift(i % 100)
  } else {
    total += queue.shift()
    queue.push(i % 100)
  }
}
console.log(total)
