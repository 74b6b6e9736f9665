class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) {
    return new Vector(this.x + other.x, this.y + other.y);
  }
  times(factor) {
    return new Vector(this.x * factor, this.y * factor);
  }
}

const gravity = new Vector(0, -9.8);

class Ball {
  bounces = 0;
  constructor(position, velocity) {
    this.position = position;
    this.velocity = velocity;
  }
  advance(dt) {
    const velocity = this.velocity.plus(gravity.times(dt));
    const position = this.position.plus(velocity.times(dt));
    if (position.y < 0) {
      this.velocity = new Vector(velocity.x, Math.abs(velocity.y) * 0.95);
      this.bounces++;
    } else if (Math.abs(position.x) > 50) {
      this.velocity = new Vector(-velocity.x, velocity.y);
      this.bounces++;
    } else {
      this.velocity = velocity;
      this.position = position;
    }
  }
}

const balls = [];
for (let i = 1; i <= 200; i++)
  balls.push(new Ball(new Vector(0, i / 4), new Vector((i % 17) - 8, 0)));
for (let tick = 0; tick < 1500; tick++) {
  for (const ball of balls) ball.advance(0.02);
}
console.log(balls.reduce((sum, ball) => sum + ball.bounces, 0));
