// Balls that bounce in a box, computed with immutable vectors.
class Vector {
  constructor(x, y) { this.x = x; this.y = y }
  plus(other) { return new Vector(this.x + other.x, this.y + other.y) }
  times(factor) { return new Vector(this.x * factor, this.y * factor) }
}

gravity = new Vector(0, -9.8)

class Ball {
  bounces = 0
  constructor(position, velocity) { this.position = position; this.velocity = velocity }
  advance(dt) {
    velocity = this.velocity.plus(gravity.times(dt))
    position = this.position.plus(velocity.times(dt))
    if (position.y < 0) {
      this.velocity = new Vector(velocity.x, velocity.y.abs() * 0.95)
      this.bounces++
    } else if (position.x.abs() > 50) {
      this.velocity = new Vector(-velocity.x, velocity.y)
      this.bounces++
    } else {
      this.velocity = velocity
      this.position = position
    }
  }
}

balls = (1..200).map(function (i) { return new Ball(new Vector(0, i / 4), new Vector(i % 17 - 8, 0)) })
for (tick in 1..1500) {
  balls.each(function (ball) { ball.advance(0.02) })
}
console.log(balls.reduce(function (sum, ball) { return sum + ball.bounces }, 0))
