// Assigning two variables at once.
a = 0
b = 1
for (i = 0; i < 20000000; i++) { [a, b] = [b, (a + b) % 1000003] }
console.log(a)
