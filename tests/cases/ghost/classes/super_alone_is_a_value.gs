class Tin { label() { return `tin of ${this.leaf}` } }
class Caddy extends Tin {
  leaf = "mint"
  label() { return "caddy" }
  base() { return super }
}
base = new Caddy().base()
console.log(type(base), base.label(), type(base.label), base.lid) // expect: super tin of mint function null
base.lid() // expect error: a super has no method `lid`
