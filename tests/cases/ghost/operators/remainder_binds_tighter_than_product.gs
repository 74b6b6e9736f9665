console.log(2 * 7 % 4, 8 / 6 % 4, 1 + 2 * 3, 10 - 2 - 3) // expect: 6 4 7 5
console.log(-2.abs(), -7 % 3, 5.5 % 2, 7 / 2) // expect: -2 -1 1.5 3.5
n = 3
console.log(0..n - 1, 1 < 2 == 2 < 3) // expect: [0, 1, 2] true
