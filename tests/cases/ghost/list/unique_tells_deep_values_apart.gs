// skip stress: makes many lists
// Comparing each pair of these would take minutes.
nests = (1..50000).map(function (i) { return [[{key: [[i % 40000]]}]] })
console.log(nests.unique().length()) // expect: 40000
