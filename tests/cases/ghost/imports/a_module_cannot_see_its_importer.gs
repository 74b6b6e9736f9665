secret = 1
import "modules/nosy" // expect error: name error: `secret` is not defined
// expect error: = in import of `modules/nosy`, called at
