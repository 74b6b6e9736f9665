// A module's members, by their own names and through an alias.
const { floor, sqrt } = Math;
let total = 0;
for (let i = 0; i < 20000000; i++) total += floor(sqrt(i) * Math.PI) + Math.abs(50 - (i % 100));
console.log(total);
