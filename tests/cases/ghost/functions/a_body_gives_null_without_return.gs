function quiet() { 5 }
function bare() { return; }
console.log(quiet(), bare(), [1].map(function (x) { x })) // expect: null null [null]
