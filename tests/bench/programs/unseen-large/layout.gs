// Lays out a page of nested widgets at many widths, paints it, and finds what a pointer is over.
import "ghost:math"

seed = 20240611

function random(limit) {
  seed = (seed * 16807) % 2147483647
  return seed % limit
}

class Extent {
  constructor(width, height) {
    this.width = width
    this.height = height
  }

  grown(margin) {
    return new Extent(this.width + 2 * margin, this.height + 2 * margin)
  }

  above(other) {
    return new Extent(math.max(this.width, other.width), this.height + other.height)
  }

  beside(other) {
    return new Extent(this.width + other.width, math.max(this.height, other.height))
  }

  placed(x, y) {
    return new Frame(x, y, this.width, this.height)
  }
}

class Frame {
  constructor(x, y, width, height) {
    this.x = x
    this.y = y
    this.width = width
    this.height = height
  }

  right() {
    return this.x + this.width
  }

  bottom() {
    return this.y + this.height
  }

  area() {
    return this.width * this.height
  }

  inset(margin) {
    return new Frame(this.x + margin, this.y + margin, this.width - 2 * margin, this.height - 2 * margin)
  }

  holds(x, y) {
    return x >= this.x and x < this.right() and y >= this.y and y < this.bottom()
  }

  clipped(other) {
    x = math.max(this.x, other.x)
    y = math.max(this.y, other.y)
    width = math.max(0, math.min(this.right(), other.right()) - x)
    return new Frame(x, y, width, math.max(0, math.min(this.bottom(), other.bottom()) - y))
  }
}

class Series {
  constructor() {
    this.items = []
  }

  add(item) {
    this.items.push(item)
    return this
  }

  count() {
    return this.items.length()
  }

  each(action) {
    for (item in this.items) { action(item) }
  }

  fold(start, combine) {
    total = start
    this.each(function (item) { total = combine(total, item) })
    return total
  }

  firstResult(attempt) {
    for (item in this.items) {
      result = attempt(item)
      if (result != null) { return result }
    }
    return null
  }
}

// What a painter is told to do
class Fill {
  constructor(frame) {
    this.frame = frame
  }

  ink(view) {
    return this.frame.clipped(view).area()
  }
}

class Outline extends Fill {
  ink(view) {
    return super.ink(view) - this.frame.inset(1).clipped(view).area()
  }
}

class Glyphs extends Fill {
  constructor(frame, text) {
    super.constructor(frame)
    this.text = text
  }

  ink(view) {
    return super.ink(view) > 0 ? this.text.length() * 20 : 0
  }
}

// Widgets
class Widget {
  constructor() {
    this.frame = new Frame(0, 0, 0, 0)
  }

  arrange(frame) {
    this.frame = frame
  }

  paint(orders) {
    orders.add(new Fill(this.frame))
  }

  under(x, y) {
    return this.frame.holds(x, y) ? this : null
  }

  padded(margin) {
    return new Padding(this, margin)
  }

  bordered() {
    return new Border(this, 1)
  }
}

class Label extends Widget {
  constructor(text) {
    super.constructor()
    this.text = text
  }

  measure(room) {
    needed = this.text.length() * 7
    return new Extent(math.min(needed, room), 14 * math.ceil(needed / math.max(room, 7)))
  }

  paint(orders) {
    orders.add(new Glyphs(this.frame, this.text))
  }
}

class Picture extends Widget {
  constructor(natural) {
    super.constructor()
    this.natural = natural
  }

  measure(room) {
    if (this.natural.width <= room) { return this.natural }
    return new Extent(room, math.floor(this.natural.height * room / this.natural.width))
  }
}

class Padding extends Widget {
  constructor(child, margin) {
    super.constructor()
    this.child = child
    this.margin = margin
  }

  measure(room) {
    return this.child.measure(room - 2 * this.margin).grown(this.margin)
  }

  arrange(frame) {
    super.arrange(frame)
    this.child.arrange(frame.inset(this.margin))
  }

  paint(orders) {
    this.child.paint(orders)
  }

  under(x, y) {
    return this.frame.holds(x, y) ? this.child.under(x, y) : null
  }
}

class Border extends Padding {
  paint(orders) {
    orders.add(new Outline(this.frame))
    super.paint(orders)
  }
}

class Container extends Widget {
  constructor() {
    super.constructor()
    this.children = new Series()
  }

  holding(child) {
    this.children.add(child)
    return this
  }

  paint(orders) {
    this.children.each(function (child) { return child.paint(orders) })
  }

  under(x, y) {
    if (!this.frame.holds(x, y)) { return null }
    return this.children.firstResult(function (child) { return child.under(x, y) })
  }
}

class Column extends Container {
  measure(room) {
    return this.children.fold(new Extent(0, 0), function (total, child) {
      return total.above(child.measure(room))
    })
  }

  arrange(frame) {
    super.arrange(frame)
    this.children.fold(frame.y, function (y, child) {
      child.arrange(new Frame(frame.x, y, frame.width, child.measure(frame.width).height))
      return child.frame.bottom()
    })
  }
}

class Row extends Container {
  share(room) {
    return math.floor(room / this.children.count())
  }

  measure(room) {
    return this.children.fold(new Extent(0, 0), function (total, child) {
      return total.beside(child.measure(this.share(room)))
    })
  }

  arrange(frame) {
    super.arrange(frame)
    this.children.fold(frame.x, function (x, child) {
      child.arrange(new Frame(x, frame.y, this.share(frame.width), frame.height))
      return child.frame.right()
    })
  }
}

class Flow extends Container {
  pour(area, place) {
    last = new Frame(area.x, area.y, 0, 0)
    lowest = area.y
    this.children.each(function (child) {
      extent = child.measure(area.width)
      fits = last.right() + extent.width <= area.right()
      last = fits ? extent.placed(last.right(), last.y) : extent.placed(area.x, lowest)
      lowest = math.max(lowest, last.bottom())
      place(child, last)
    })
    return new Extent(area.width, lowest - area.y)
  }

  measure(room) {
    return this.pour(new Frame(0, 0, room, 0), function (_child, _spot) { return null })
  }

  arrange(frame) {
    super.arrange(frame)
    this.pour(frame, function (child, spot) { return child.arrange(spot) })
  }
}

function makeTags() {
  tags = new Flow()
  count = 2 + random(6)
  for (i = 0; i < count; i++) {
    tags.holding(new Label(`tag ${random(5000)}`).padded(2).bordered())
  }
  return tags
}

function makeCard() {
  photo = new Picture(new Extent(100 + random(300), 120))
  story = new Column().holding(new Label("lorem ipsum ".repeat(1 + random(12))))
  return new Row().holding(photo).holding(story.holding(makeTags())).padded(6).bordered()
}

function makePage() {
  columns = new Row()
  for (i = 0; i < 3; i++) {
    feed = new Column()
    for (j = 0; j < 15; j++) { feed.holding(makeCard()) }
    columns.holding(feed.padded(4))
  }
  return new Column().holding(new Label("Today's stories").padded(10)).holding(columns)
}

page = makePage()
inkUsed = 0
touched = 0
for (pass = 0; pass < 700; pass++) {
  across = 600 + (pass * 37) % 900
  viewport = new Frame(0, (pass * 53) % 1000, across, 800)
  drawing = new Series()
  page.arrange(page.measure(across).placed(0, 0))
  page.paint(drawing)
  inkUsed += drawing.fold(0, function (sum, order) { return sum + order.ink(viewport) })
  for (tap = 0; tap < 50; tap++) {
    found = page.under(random(across), random(1500))
    if (found != null) { touched += found.frame.width }
  }
}
console.log(inkUsed, touched)
