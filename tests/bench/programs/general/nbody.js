const { sqrt } = Math;

class Body {
  constructor(x, y, z, vx, vy, mass) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.vx = vx;
    this.vy = vy;
    this.vz = 0;
    this.mass = mass;
  }
}

function advance(bodies, dt) {
  const count = bodies.length;
  for (let i = 0; i < count; i++) {
    const a = bodies[i];
    for (let j = i + 1; j < count; j++) {
      const b = bodies[j];
      const dx = a.x - b.x,
        dy = a.y - b.y,
        dz = a.z - b.z;
      const squared = dx * dx + dy * dy + dz * dz;
      const scale = dt / (squared * sqrt(squared));
      const pullA = b.mass * scale,
        pullB = a.mass * scale;
      a.vx -= dx * pullA;
      a.vy -= dy * pullA;
      a.vz -= dz * pullA;
      b.vx += dx * pullB;
      b.vy += dy * pullB;
      b.vz += dz * pullB;
    }
  }
  for (let i = 0; i < count; i++) {
    const body = bodies[i];
    body.x += dt * body.vx;
    body.y += dt * body.vy;
    body.z += dt * body.vz;
  }
}

const bodies = [new Body(0, 0, 0, 0, 0, 40)];
for (let i = 1; i < 5; i++) bodies.push(new Body(5 * i, 0, i / 10, 0, sqrt(8 / i), 0.01 / i));
for (let step = 0; step < 80000; step++) advance(bodies, 0.01);
console.log(bodies[1].x.toFixed(4), bodies[4].y.toFixed(4));
