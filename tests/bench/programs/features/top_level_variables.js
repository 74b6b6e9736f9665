// Functions that read and write the file's variables.
const capacity = 500;
let level = 0;
let spills = 0;

function pour(amount) {
  level += amount;
  if (level > capacity) {
    level -= capacity;
    spills++;
  }
}

function run(rounds) {
  for (let i = 0; i < rounds; i++) pour(i % 37);
}
run(30000000);
console.log(level, spills);
