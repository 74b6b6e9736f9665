import "ghost:json"
twice = []
console.log(json.encode({b: null, 10: twice, 9: twice, true: "<\n>"})) // expect: {"10":[],"9":[],"b":null,"true":"\u003c\n\u003e"}
console.log(json.encode([1e21, 1e20, -1.5e-7, 0.000001, 0])) // expect: [1e+21,100000000000000000000,-1.5e-7,0.000001,0]
