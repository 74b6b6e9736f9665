trait Loud { speak() { return super.speak().toUpperCase() } }
class Animal {
  constructor(name) { this.name = name }
  speak() { return this.name }
}
class Robot { speak() { return "beep" } }
class Dog extends Animal {
  use Loud
  constructor() { super.constructor(...["rex"]) }
}
class Siren extends Robot { use Loud }
class Puppy extends Dog {
  speak() { return [1].map(function (x) { return super.speak() + "!" })[0] }
  peek() { return [super.speak, super.name] }
}
console.log(new Puppy().speak(), new Siren().speak()) // expect: REX! BEEP
console.log(new Puppy().peek()) // expect: [function, null]
