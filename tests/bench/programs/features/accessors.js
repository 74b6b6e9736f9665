// Getters and setters.
class Thermometer {
  constructor() {
    this.celsius = 0;
  }

  get kelvin() {
    return this.celsius + 273;
  }

  set kelvin(kelvin) {
    this.celsius = kelvin - 273;
  }
}
const probe = new Thermometer();
let total = 0;
for (let i = 0; i < 40000000; i++) {
  probe.kelvin = 250 + (i % 90);
  total += probe.kelvin + probe.celsius;
}
console.log(total);
