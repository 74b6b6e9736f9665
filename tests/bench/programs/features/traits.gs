// Methods that two classes get from one trait.
trait Ranked {
  beats(other) { return this.rank() > other.rank() }
}

class Card {
  use Ranked
  constructor(face) { this.face = face }
  rank() { return this.face }
}

class Dice {
  use Ranked
  constructor(pips) { this.pips = pips }
  rank() { return this.pips * 2 }
}

pieces = [new Card(3), new Dice(4), new Card(11), new Dice(1), new Card(7)]
wins = 0
for (i = 0; i < 20000000; i++) {
  if (pieces[i % 5].beats(pieces[i % 3])) { wins++ }
}
console.log(wins)
