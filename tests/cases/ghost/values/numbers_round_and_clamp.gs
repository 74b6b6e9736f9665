console.log((-2.5).abs(), (-2.5).floor(), (-2.5).ceil(), 2.pow(10)) // expect: 2.5 -3 -2 1024
console.log(2.5.round(), (-2.5).round(), 3.14159.round(2.9)) // expect: 3 -3 3.14
console.log(1234.round(-2), 1234.5.round(-2)) // expect: 1234 1200
console.log(5.clamp(1, 3), 0.clamp(1, 3), 2.clamp(1, 3)) // expect: 3 1 2
