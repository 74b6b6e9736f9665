// Eight classes at one call.
class Keep {
  apply(n) {
    return n
  }
}

class Increment {
  apply(n) {
    return n + 1
  }
}

class Double {
  apply(n) {
    return n * 2
  }
}

class Square {
  apply(n) {
    return n * n
  }
}

class Wrap {
  apply(n) {
    return n % 1009
  }
}

class Mirror {
  apply(n) {
    return 1009 - n
  }
}

class Triple {
  apply(n) {
    return n * 3
  }
}

class Shrink {
  apply(n) {
    return n % 97
  }
}

stages = [
  new Keep(),
  new Increment(),
  new Double(),
  new Square(),
  new Wrap(),
  new Mirror(),
  new Triple(),
  new Shrink()
]
value = 1
total = 0
for (i = 0; i < 7000000; i++) {
  value = stages[i % 8].apply(value)
  total += value
}
console.log(total)
