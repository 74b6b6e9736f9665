console.log(!false, !null, !"") // expect: true true true
console.log(!0, ![], !{}, !" ", !type) // expect: false false false false false
