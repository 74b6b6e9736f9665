// Assigning two variables at once.
let a = 0;
let b = 1;
for (let i = 0; i < 20000000; i++) [a, b] = [b, (a + b) % 1000003];
console.log(a);
