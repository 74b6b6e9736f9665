// A generator whose products need more than 53 bits, and so exact whole numbers.
state = 1
for (i = 0; i < 7000000; i++) { state = (state * 1103515245 + 12345) % 2147483648 }
console.log(state)
