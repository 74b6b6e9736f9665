function root(x) {
  import "ghost:math"
  import { pi, floor as down } from "ghost:math"
  return [math.sqrt(x), down(pi), math.e > 2]
}
console.log(root(9)) // expect: [3, 3, true]
import * from "ghost:math"
console.log(max(tau, 7), sqrt) // expect: 7 library function {sqrt}
math // expect error: add `import "ghost:math"`
