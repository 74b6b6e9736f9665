xs = [1, 2]
console.log(xs[2], xs[-1], xs[1.9], xs[-0.5], xs[1e300]) // expect: null null 2 1 null
console.log("añb"[1], "ab"[2], "añb"[-1], {}.a, {}[1]) // expect: ñ null null null null
