console.log(7, 0.25, 1e6, 2.5e-3, 007) // expect: 7 0.25 1000000 0.0025 7
console.log(1..3, 5.abs(), 1.5.floor()) // expect: [1, 2, 3] 5 1
e = 3
x = 2e - 1
console.log(x) // expect: 2
