console.log(if (false) { 1 } else if (true) { 2 } else { 3 }) // expect: 2
console.log(if (false) { 1 }, if (true) { x = 1 }, if (true) {}) // expect: null null null
console.log(switch (2) { case 2 { if (true) { y = 4; y * 2 } } }) // expect: 8
console.log(switch (1) {}, switch (1) { default { "d" } }) // expect: null d
console.log(if (true) { 1; while (false) {} }) // expect: null
