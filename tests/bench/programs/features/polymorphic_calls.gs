// Three classes at one call.
class Flat {
  fee(_amount) {
    return 4
  }
}

class Tenth {
  fee(amount) {
    return amount / 10
  }
}

class Bulk {
  fee(amount) {
    return amount > 30 ? 25 : amount
  }
}

plans = [new Flat(), new Tenth(), new Bulk()]
total = 0
for (i = 0; i < 30000000; i++) { total += plans[i % 3].fee(i % 8 * 10) }
console.log(total)
