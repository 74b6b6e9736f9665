// Functions that read and write the file's variables.
capacity = 500
level = 0
spills = 0

function pour(amount) {
  level += amount
  if (level > capacity) {
    level -= capacity
    spills++
  }
}

function run(rounds) {
  for (i = 0; i < rounds; i++) { pour(i % 37) }
}

run(30000000)
console.log(level, spills)
