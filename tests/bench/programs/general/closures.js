function counter(step) {
  let count = 0;
  return () => {
    count += step;
    return count;
  };
}

const compose = (f, g) => (x) => g(f(x));

function run(rounds) {
  let total = 0;
  for (let i = 0; i < rounds; i++) {
    const next = counter(i % 7);
    const both = compose(
      (x) => x + i,
      (x) => x * 2,
    );
    for (let j = 0; j < 4; j++) total += both(next());
  }
  return total;
}
console.log(run(300000));
