// A generator whose products need more than 53 bits, and so exact whole numbers.
let state = 1n;
for (let i = 0; i < 7000000; i++) state = (state * 1103515245n + 12345n) % 2147483648n;
console.log(Number(state));
