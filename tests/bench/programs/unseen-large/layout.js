// Lays out a page of nested widgets at many widths, paints it, and finds what a pointer is over.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

class Extent {
  constructor(width, height) {
    this.width = width;
    this.height = height;
  }
  grown(margin) {
    return new Extent(this.width + 2 * margin, this.height + 2 * margin);
  }
  above(other) {
    return new Extent(Math.max(this.width, other.width), this.height + other.height);
  }
  beside(other) {
    return new Extent(this.width + other.width, Math.max(this.height, other.height));
  }
  placed(x, y) {
    return new Frame(x, y, this.width, this.height);
  }
}

class Frame {
  constructor(x, y, width, height) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
  }
  right() {
    return this.x + this.width;
  }
  bottom() {
    return this.y + this.height;
  }
  area() {
    return this.width * this.height;
  }
  inset(margin) {
    return new Frame(
      this.x + margin,
      this.y + margin,
      this.width - 2 * margin,
      this.height - 2 * margin,
    );
  }
  holds(x, y) {
    return x >= this.x && x < this.right() && y >= this.y && y < this.bottom();
  }
  clipped(other) {
    const x = Math.max(this.x, other.x);
    const y = Math.max(this.y, other.y);
    const width = Math.max(0, Math.min(this.right(), other.right()) - x);
    return new Frame(x, y, width, Math.max(0, Math.min(this.bottom(), other.bottom()) - y));
  }
}

class Series {
  constructor() {
    this.items = [];
  }
  add(item) {
    this.items.push(item);
    return this;
  }
  count() {
    return this.items.length;
  }
  each(action) {
    for (const item of this.items) action(item);
  }
  fold(start, combine) {
    let total = start;
    this.each((item) => {
      total = combine(total, item);
    });
    return total;
  }
  firstResult(attempt) {
    for (const item of this.items) {
      const result = attempt(item);
      if (result !== null) return result;
    }
    return null;
  }
}

// What a painter is told to do
class Fill {
  constructor(frame) {
    this.frame = frame;
  }
  ink(view) {
    return this.frame.clipped(view).area();
  }
}

class Outline extends Fill {
  ink(view) {
    return super.ink(view) - this.frame.inset(1).clipped(view).area();
  }
}

class Glyphs extends Fill {
  constructor(frame, text) {
    super(frame);
    this.text = text;
  }
  ink(view) {
    return super.ink(view) > 0 ? this.text.length * 20 : 0;
  }
}

// Widgets
class Widget {
  constructor() {
    this.frame = new Frame(0, 0, 0, 0);
  }
  arrange(frame) {
    this.frame = frame;
  }
  paint(orders) {
    orders.add(new Fill(this.frame));
  }
  under(x, y) {
    return this.frame.holds(x, y) ? this : null;
  }
  padded(margin) {
    return new Padding(this, margin);
  }
  bordered() {
    return new Border(this, 1);
  }
}

class Label extends Widget {
  constructor(text) {
    super();
    this.text = text;
  }
  measure(room) {
    const needed = this.text.length * 7;
    return new Extent(Math.min(needed, room), 14 * Math.ceil(needed / Math.max(room, 7)));
  }
  paint(orders) {
    orders.add(new Glyphs(this.frame, this.text));
  }
}

class Picture extends Widget {
  constructor(natural) {
    super();
    this.natural = natural;
  }
  measure(room) {
    if (this.natural.width <= room) return this.natural;
    return new Extent(room, Math.floor((this.natural.height * room) / this.natural.width));
  }
}

class Padding extends Widget {
  constructor(child, margin) {
    super();
    this.child = child;
    this.margin = margin;
  }
  measure(room) {
    return this.child.measure(room - 2 * this.margin).grown(this.margin);
  }
  arrange(frame) {
    super.arrange(frame);
    this.child.arrange(frame.inset(this.margin));
  }
  paint(orders) {
    this.child.paint(orders);
  }
  under(x, y) {
    return this.frame.holds(x, y) ? this.child.under(x, y) : null;
  }
}

class Border extends Padding {
  paint(orders) {
    orders.add(new Outline(this.frame));
    super.paint(orders);
  }
}

class Container extends Widget {
  constructor() {
    super();
    this.children = new Series();
  }
  holding(child) {
    this.children.add(child);
    return this;
  }
  paint(orders) {
    this.children.each((child) => child.paint(orders));
  }
  under(x, y) {
    if (!this.frame.holds(x, y)) return null;
    return this.children.firstResult((child) => child.under(x, y));
  }
}

class Column extends Container {
  measure(room) {
    return this.children.fold(new Extent(0, 0), (total, child) => {
      return total.above(child.measure(room));
    });
  }
  arrange(frame) {
    super.arrange(frame);
    this.children.fold(frame.y, (y, child) => {
      child.arrange(new Frame(frame.x, y, frame.width, child.measure(frame.width).height));
      return child.frame.bottom();
    });
  }
}

class Row extends Container {
  share(room) {
    return Math.floor(room / this.children.count());
  }
  measure(room) {
    return this.children.fold(new Extent(0, 0), (total, child) => {
      return total.beside(child.measure(this.share(room)));
    });
  }
  arrange(frame) {
    super.arrange(frame);
    this.children.fold(frame.x, (x, child) => {
      child.arrange(new Frame(x, frame.y, this.share(frame.width), frame.height));
      return child.frame.right();
    });
  }
}

class Flow extends Container {
  pour(area, place) {
    let last = new Frame(area.x, area.y, 0, 0);
    let lowest = area.y;
    this.children.each((child) => {
      const extent = child.measure(area.width);
      const fits = last.right() + extent.width <= area.right();
      last = fits ? extent.placed(last.right(), last.y) : extent.placed(area.x, lowest);
      lowest = Math.max(lowest, last.bottom());
      place(child, last);
    });
    return new Extent(area.width, lowest - area.y);
  }
  measure(room) {
    return this.pour(new Frame(0, 0, room, 0), (_child, _spot) => null);
  }
  arrange(frame) {
    super.arrange(frame);
    this.pour(frame, (child, spot) => child.arrange(spot));
  }
}

function makeTags() {
  const tags = new Flow();
  const count = 2 + random(6);
  for (let i = 0; i < count; i++)
    tags.holding(new Label(`tag ${random(5000)}`).padded(2).bordered());
  return tags;
}

function makeCard() {
  const photo = new Picture(new Extent(100 + random(300), 120));
  const story = new Column().holding(new Label("lorem ipsum ".repeat(1 + random(12))));
  return new Row().holding(photo).holding(story.holding(makeTags())).padded(6).bordered();
}

function makePage() {
  const columns = new Row();
  for (let i = 0; i < 3; i++) {
    const feed = new Column();
    for (let j = 0; j < 15; j++) feed.holding(makeCard());
    columns.holding(feed.padded(4));
  }
  return new Column().holding(new Label("Today's stories").padded(10)).holding(columns);
}
const page = makePage();
let inkUsed = 0;
let touched = 0;
for (let pass = 0; pass < 700; pass++) {
  const across = 600 + ((pass * 37) % 900);
  const viewport = new Frame(0, (pass * 53) % 1000, across, 800);
  const drawing = new Series();
  page.arrange(page.measure(across).placed(0, 0));
  page.paint(drawing);
  inkUsed += drawing.fold(0, (sum, order) => sum + order.ink(viewport));
  for (let tap = 0; tap < 50; tap++) {
    const found = page.under(random(across), random(1500));
    if (found !== null) touched += found.frame.width;
  }
}
console.log(inkUsed, touched);
