import { sqrt } from "ghost:math"

class Body {
  constructor(x, y, z, vx, vy, mass) {
    this.x = x; this.y = y; this.z = z
    this.vx = vx; this.vy = vy; this.vz = 0
    this.mass = mass
  }
}

function advance(bodies, dt) {
  count = bodies.length()
  for (i = 0; i < count; i++) {
    a = bodies[i]
    for (j = i + 1; j < count; j++) {
      b = bodies[j]
      dx = a.x - b.x; dy = a.y - b.y; dz = a.z - b.z
      squared = dx * dx + dy * dy + dz * dz
      scale = dt / (squared * sqrt(squared))
      pullA = b.mass * scale; pullB = a.mass * scale
      a.vx -= dx * pullA; a.vy -= dy * pullA; a.vz -= dz * pullA
      b.vx += dx * pullB; b.vy += dy * pullB; b.vz += dz * pullB
    }
  }
  for (body in bodies) {
    body.x += dt * body.vx; body.y += dt * body.vy; body.z += dt * body.vz
  }
}

bodies = [new Body(0, 0, 0, 0, 0, 40)]
for (i in 1..4) { bodies.push(new Body(5 * i, 0, i / 10, 0, sqrt(8 / i), 0.01 / i)) }
for (step in 1..80000) { advance(bodies, 0.01) }
console.log("%.4f %.4f".format(bodies[1].x, bodies[4].y))
