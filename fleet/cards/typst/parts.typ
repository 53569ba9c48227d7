// The job's data, its colours, and the small shapes that every document is made of.

#let job = json(bytes(sys.inputs.job))
#let data = job.content
#let livery = job.livery
#let lean = livery.saves-ink
#let ink = rgb("#14181f")
#let muted = rgb("#474e58")

// A faction's colours, strokes and drawings. Saving ink, an outline stands in for each fill.
#let hue-of(livery) = {
  let is-colour(value) = type(value) == str and value.starts-with("#")
  let hue = livery.pairs().map(((name, v)) => (name, if is-colour(v) { rgb(v) } else { v })).to-dict()
  (..hue, hairline: 0.4pt + hue.strong.lighten(55%), outline: if lean { 0.6pt + hue.strong })
}
// The document's own. Each part of a card takes a `hue`, since one kit has several factions' cards.
#let hue = hue-of(livery)
#let (hairline, outline) = (hue.hairline, hue.outline)

// Nothing is set smaller than this. What does not fit goes on another card.
#let least = 6pt

#let leading = 0.13

#let typeset(body) = {
  set text(
    font: "Fira Sans", stretch: 75%, size: least, fill: ink, lang: "en", region: "gb",
    top-edge: 0.8em, bottom-edge: -0.2em, ligatures: false, overhang: false,
  )
  set par(leading: leading * 1em, spacing: 0pt, linebreaks: "simple")
  set block(spacing: 0pt)
  body
}

#let svgs = job.art.map(bytes)
#let drawing(number, ..size) = image(svgs.at(number), format: "svg", ..size)

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
// These, and everything that uses them, must be called in a context.
#let width-of(body) = measure(body).width
#let height-of(body, width) = measure(body, width: width).height

#let caps(words, ..style) = text(weight: 600, tracking: 0.05em, ..style, upper(words))

// A line may not break beside such a word, even at a space, unless the word is in a box.
#let clinging = regex("^[?!.,:;/)\\]}»”—]|[(\\[{«“¿¡]$")

// Text that a user typed. A word too wide for its column breaks between letters.
#let wrapped(name, width, size, ..style) = {
  let styled = text.with(size, ..style)
  let fitted(word) = {
    // No letter is wider than one and a half ems, so most words need no measuring.
    let fits = word.len() * size * 1.5 < width or width-of(styled(word)) <= width
    // The isolates around a right-to-left name stay outside the boxes, and so put them in order.
    if fits { if word.contains(clinging) { box(word) } else { word } } else {
      word.clusters().map(it => if it in "\u{2067}\u{2069}" { it } else { box(it) }).join()
    }
  }
  styled(name.split(" ").map(fitted).join(" "))
}

// The first of these sizes at which the name takes no more than so many lines, or else the last.
#let size-for(name, width, sizes, lines: 1) = {
  let natural = width-of(text(10pt, weight: 800, name))
  let fits(size) = natural * (size / 10pt) <= width * lines
  sizes.find(size => size == sizes.last() or fits(size))
}

// Several polygons as one element, which is much cheaper than one each.
#let shapes(outlines, ..style) = curve(..style, ..outlines.map(((first, ..rest)) => {
  (curve.move(first), ..rest.map(curve.line), curve.close(mode: "straight"))
}).flatten())

#let corners(x, y, width, height) = (
  (x, y), (x + width, y), (x + width, y + height), (x, y + height),
)

// A rectangle with its corners cut by so much, clockwise from the top left.
#let plate(width, height, cuts, ..style) = {
  let (a, b, c, d) = cuts
  polygon(
    (a, 0pt), (width - b, 0pt), (width, b), (width, height - c),
    (width - c, height), (d, height), (0pt, height - d), (0pt, a), ..style,
  )
}

// Points around a centre at (radius, radius), by their angles anticlockwise from straight up.
#let around(radius, reach, angle) = (
  radius - reach * calc.sin(angle), radius - reach * calc.cos(angle),
)

#let stars(count, size, fill) = {
  let r = size / 2
  let star = range(10).map(n => around(r, if calc.even(n) { r } else { r * 0.45 }, n * 36deg))
  box(shapes(range(count).map(n => star.map(((x, y)) => (x + n * size * 1.06, y))), fill: fill))
}

#let roundel(size, hue: hue) = box(
  width: size, height: size, radius: 50%, fill: hue.frame, stroke: size / 26 + hue.glow,
  inset: size * hue.emblem-inset,
  drawing(if size < 25pt { hue.small-emblem } else { hue.emblem }, width: 100%),
)

#let qr-code(size) = drawing(livery.qr, width: size)

#let space(width, height, hue: hue) = if not lean {
  drawing(hue.backdrop, width: width, height: height, fit: "cover")
}

#let spelt-out(note, width, size, hue: hue) = {
  let mark = if note.hindrance { " (−)" }
  wrapped(note.name + mark + ": ", width, size, weight: 700, fill: hue.strong)
  wrapped(note.text, width, size)
}
