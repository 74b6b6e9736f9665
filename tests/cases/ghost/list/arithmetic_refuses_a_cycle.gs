ring = []
ring.push(ring)
ring + 1 // expect error: value error
