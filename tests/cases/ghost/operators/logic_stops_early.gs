function loud(value) {
  console.log("ran")
  return value
}
console.log(false and loud(true), true or loud(true), false and 1) // expect: false true false
x = true and loud(false) // expect: ran
console.log(x) // expect: false
