function kind(value) {
  switch (value) {
    default { return "other" }
    case 1, 2 { return "small" }
    case "1" { return "text" }
    case [1], null { return "odd" }
  }
}
console.log([2, "1", [1], null, true].map(kind)) // expect: [small, text, odd, odd, other]
for (i in 1..5) {
  switch (i) {
    case 1 { continue }
    case 3 { break }
    case default { console.log(i) } // expect: 2
  }
}
