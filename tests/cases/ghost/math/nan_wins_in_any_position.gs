import { min, max, argmax, median, percentile, nan } from "ghost:math"
console.log(min(1, nan), min(nan, 1), max([1, nan, 3]), argmax(1, nan, 3, nan)) // expect: NaN NaN NaN 1
console.log(median(1, nan, 3), percentile([1, 2, nan], 0)) // expect: NaN NaN
