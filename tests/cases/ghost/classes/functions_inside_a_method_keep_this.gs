class Scale {
  factor = 3
  later = function () { return this }
  apply(xs) { return xs.map(function (x) { return x * this.factor }) }
}
scale = new Scale
later = scale.later
console.log(scale.apply([1, 2]), later() == scale) // expect: [3, 6] true
