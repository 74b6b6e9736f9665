function pick(a, b) {
  either = a or b
  if (a and b) { return "both" }
  while (!(a or b)) { return "none" }
  return either
}
console.log(pick(true, true), pick(false, false), pick(false, true), pick(true, false)) // expect: both none true true
pick(true, 1) // expect error: type error
