x = "top"
function outer() {
  get = function () { return x }
  before = get()
  function x() {}
  return [before, get()]
}
console.log(outer(), x) // expect: [top, function] top
