console.log(false and true ? 1 : 2) // expect: false
console.log(false ? 1 : true ? 2 : 3, true ? false ? 1 : 2 : 3) // expect: 2 2
console.log(true ? -1 : [2], false ? false : false or true) // expect: -1 true
