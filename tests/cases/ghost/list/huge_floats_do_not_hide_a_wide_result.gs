import "ghost:math"
xs = 1..40
xs[3] = 1e300
xs[17] = math.nan
xs[18] = 9007199254740992
xs[39] = -9007199254740992
ys = xs * 1 + 1
console.log(ys[2], ys[3] == 1e300, ys[18], ys[19], (xs - 1)[39]) // expect: 4 true 9007199254740993 21 -9007199254740993
