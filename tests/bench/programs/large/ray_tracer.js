// A ray tracer: shapes, surfaces and lights of several kinds, and a new vector for every step.
class Vector {
  constructor(x, y, z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }
  plus(other) {
    return new Vector(this.x + other.x, this.y + other.y, this.z + other.z);
  }
  minus(other) {
    return new Vector(this.x - other.x, this.y - other.y, this.z - other.z);
  }
  scaled(factor) {
    return new Vector(this.x * factor, this.y * factor, this.z * factor);
  }
  dot(other) {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }
  cross(other) {
    const x = this.y * other.z - this.z * other.y;
    const y = this.z * other.x - this.x * other.z;
    return new Vector(x, y, this.x * other.y - this.y * other.x);
  }
  get magnitude() {
    return Math.sqrt(this.dot(this));
  }
  unit() {
    return this.scaled(1 / this.magnitude);
  }
  reflected(normal) {
    return this.minus(normal.scaled(2 * this.dot(normal)));
  }
}

class Colour {
  constructor(red, green, blue) {
    this.red = red;
    this.green = green;
    this.blue = blue;
  }
  static grey(level) {
    return new Colour(level, level, level);
  }
  plus(other) {
    return new Colour(this.red + other.red, this.green + other.green, this.blue + other.blue);
  }
  times(other) {
    return new Colour(this.red * other.red, this.green * other.green, this.blue * other.blue);
  }
  scaled(factor) {
    return new Colour(this.red * factor, this.green * factor, this.blue * factor);
  }
  get brightness() {
    return Math.min(1, 0.3 * this.red + 0.59 * this.green + 0.11 * this.blue);
  }
}

class Ray {
  constructor(origin, direction) {
    this.origin = origin;
    this.direction = direction;
  }
  pointAt(distance) {
    return this.origin.plus(this.direction.scaled(distance));
  }
}

class Hit {
  constructor(shape, ray, distance) {
    this.shape = shape;
    this.ray = ray;
    this.distance = distance;
  }
  get point() {
    return this.ray.pointAt(this.distance);
  }
  isBefore(other) {
    return other === null || this.distance < other.distance;
  }
}

class Group {
  constructor() {
    this.items = [];
  }
  add(item) {
    this.items.push(item);
    return this;
  }
  fold(start, combine) {
    let total = start;
    for (const item of this.items) total = combine(total, item);
    return total;
  }
  any(test) {
    for (const item of this.items) {
      if (test(item)) return true;
    }
    return false;
  }
}

// Surfaces
class Matte {
  constructor(colour) {
    this.colour = colour;
  }
  colourAt(_point) {
    return this.colour;
  }
  shine() {
    return 0;
  }
}

class Metal extends Matte {
  constructor(colour, polish) {
    super(colour);
    this.polish = polish;
  }
  shine() {
    return this.polish;
  }
}

class Chequered extends Matte {
  colourAt(point) {
    const square = Math.abs(Math.floor(point.x) + Math.floor(point.z));
    return square % 2 === 0 ? this.colour : this.colour.scaled(0.2);
  }
  shine() {
    return 0.25;
  }
}

// Shapes
class Shape {
  constructor(surface) {
    this.surface = surface;
  }
  intersect(ray) {
    const distance = this.distanceAlong(ray);
    return distance > 0.0001 ? new Hit(this, ray, distance) : null;
  }
  blocks(ray, limit) {
    const hit = this.intersect(ray);
    return hit !== null && hit.distance < limit;
  }
}

class Sphere extends Shape {
  constructor(surface, centre, radius) {
    super(surface);
    this.centre = centre;
    this.radius = radius;
  }
  distanceAlong(ray) {
    const offset = this.centre.minus(ray.origin);
    const along = offset.dot(ray.direction);
    const inside = this.radius * this.radius - offset.dot(offset) + along * along;
    return inside < 0 ? -1 : along - Math.sqrt(inside);
  }
  normalAt(point) {
    return point.minus(this.centre).unit();
  }
}

class Plane extends Shape {
  constructor(surface, anchor, normal) {
    super(surface);
    this.anchor = anchor;
    this.normal = normal.unit();
  }
  distanceAlong(ray) {
    const slope = this.normal.dot(ray.direction);
    if (slope >= 0) return -1;
    return this.anchor.minus(ray.origin).dot(this.normal) / slope;
  }
  normalAt(_point) {
    return this.normal;
  }
}

class Disc extends Plane {
  constructor(surface, anchor, normal, radius) {
    super(surface, anchor, normal);
    this.radius = radius;
  }
  distanceAlong(ray) {
    const distance = super.distanceAlong(ray);
    if (distance < 0) return -1;
    return ray.pointAt(distance).minus(this.anchor).magnitude < this.radius ? distance : -1;
  }
}

// Lights
class Glow {
  constructor(colour) {
    this.colour = colour;
  }
  lightOn(_scene, _point, _normal) {
    return this.colour;
  }
}

class Sun {
  constructor(colour, direction) {
    this.colour = colour;
    this.direction = direction.unit();
  }
  lightOn(scene, point, normal) {
    return this.colour.scaled(scene.exposure(new Ray(point, this.direction), normal, 1000));
  }
}

class Lamp {
  constructor(colour, position) {
    this.colour = colour;
    this.position = position;
  }
  lightOn(scene, point, normal) {
    const path = this.position.minus(point);
    const exposure = scene.exposure(new Ray(point, path.unit()), normal, path.magnitude);
    return this.colour.scaled(exposure / (1 + path.dot(path) / 50));
  }
}

class Scene {
  constructor(sky) {
    this.sky = sky;
    this.shapes = new Group();
    this.lights = new Group();
    this.rays = 0;
  }
  nearestHit(ray) {
    return this.shapes.fold(null, (nearest, shape) => {
      const hit = shape.intersect(ray);
      if (hit === null) return nearest;
      return hit.isBefore(nearest) ? hit : nearest;
    });
  }
  exposure(ray, normal, limit) {
    const facing = normal.dot(ray.direction);
    if (facing <= 0) return 0;
    return this.shapes.any((shape) => shape.blocks(ray, limit)) ? 0 : facing;
  }
  lightAt(point, normal) {
    return this.lights.fold(Colour.grey(0), (total, light) => {
      return total.plus(light.lightOn(this, point, normal));
    });
  }
  trace(ray, bounces) {
    this.rays++;
    const hit = this.nearestHit(ray);
    if (hit === null) return this.sky;
    const point = hit.point;
    const normal = hit.shape.normalAt(point);
    const surface = hit.shape.surface;
    const colour = surface.colourAt(point).times(this.lightAt(point, normal));
    if (bounces === 0 || surface.shine() === 0) return colour;
    const bounce = new Ray(point, ray.direction.reflected(normal));
    return colour.plus(this.trace(bounce, bounces - 1).scaled(surface.shine()));
  }
}

class Camera {
  constructor(position, target) {
    this.position = position;
    this.forward = target.minus(position).unit();
    this.right = this.forward.cross(new Vector(0, -1, 0)).unit();
    this.up = this.forward.cross(this.right);
  }
  rayThrough(across, down) {
    const aim = this.forward.plus(this.right.scaled(across)).minus(this.up.scaled(down));
    return new Ray(this.position, aim.unit());
  }
  render(scene, side, plot) {
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        plot(scene.trace(this.rayThrough(column / side - 0.5, row / side - 0.5), 3));
      }
    }
  }
}

function buildScene() {
  const scene = new Scene(new Colour(0.3, 0.5, 0.8));
  const floor = new Chequered(Colour.grey(0.9));
  const mirror = new Metal(Colour.grey(0.1), 0.8);
  scene.shapes.add(new Plane(floor, new Vector(0, 0, 0), new Vector(0, 1, 0)));
  scene.shapes.add(new Disc(mirror, new Vector(0, 2, 4), new Vector(0.2, 0, -1), 2));
  for (let i = 0; i < 5; i++) {
    const colour = new Colour(i / 5, 0.6, 1 - i / 5);
    const surface = i % 2 === 0 ? new Metal(colour, 0.4) : new Matte(colour);
    scene.shapes.add(new Sphere(surface, new Vector(i * 1.4 - 2.8, 0.6, i % 3), 0.6));
  }
  scene.lights.add(new Glow(Colour.grey(0.1)));
  scene.lights.add(new Sun(new Colour(0.6, 0.55, 0.4), new Vector(-1, 2, -1)));
  scene.lights.add(new Lamp(new Colour(0.9, 0.4, 0.3), new Vector(3, 3, -2)));
  return scene;
}
const stage = buildScene();
let total = 0;
for (let frame = 0; frame < 40; frame++) {
  const camera = new Camera(new Vector(frame * 0.37 - 1.1, 2.3, -6.1), new Vector(0, 1, 0));
  camera.render(stage, 64, (colour) => {
    total += Math.floor(colour.brightness * 255);
  });
}
console.log(stage.rays, total);
