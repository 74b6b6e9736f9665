// The largest eigenvalue of a matrix that is given by a formula, by repeated multiplication.
function entry(i, j) {
  return 1 / (1 + i + j + Math.abs(i - j) * 0.5);
}

function multiply(vector) {
  const product = [];
  for (let i = 0; i < vector.length; i++) {
    let sum = 0;
    for (let j = 0; j < vector.length; j++) sum += entry(i, j) * vector[j];
    product.push(sum);
  }
  return product;
}

function estimate(rounds) {
  let vector = [];
  for (let i = 0; i < 400; i++) vector.push(1);
  let scale = 1;
  for (let round = 0; round < rounds; round++) {
    vector = multiply(vector);
    scale = vector[0];
    for (let i = 0; i < vector.length; i++) vector[i] /= scale;
  }
  return scale;
}
console.log(Math.floor(estimate(400) * 1000000));
