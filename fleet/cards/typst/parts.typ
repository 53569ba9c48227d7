// The job's data, its colours, and the small shapes that every document is made of.

#let job = json(bytes(sys.inputs.job))
#let data = job.content
#let livery = job.livery
#let lean = livery.saves-ink
#let hue = (
  livery.pairs().filter(((_, v)) => type(v) == str and v.starts-with("#"))
    .map(((name, v)) => (name, rgb(v))).to-dict()
)
#let ink = rgb("#14181f")
#let muted = rgb("#474e58")
#let hairline = 0.4pt + hue.strong.lighten(55%)
// Saving ink, an outline stands in for each fill.
#let outline = if lean { 0.6pt + hue.strong }

// Nothing is set smaller than this. What does not fit goes on another card.
#let least = 6pt

#let typeset(body) = {
  set text(
    font: "Fira Sans", stretch: 75%, size: least, fill: ink, lang: "en", region: "gb",
    top-edge: 0.8em, bottom-edge: -0.2em, ligatures: false, overhang: false,
  )
  set par(leading: 0.13em, spacing: 0pt, linebreaks: "simple")
  set block(spacing: 0pt)
  body
}

#let svgs = job.art.map(bytes)
#let drawing(number, ..size) = image(svgs.at(number), format: "svg", ..size)

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let height-of(body, width) = measure(body, width: width).height
#let caps(words, ..style) = text(weight: 600, tracking: 0.05em, ..style, upper(words))

// A name that a user typed. A word too wide for its column breaks between letters.
#let wrapped(name, width) = if name.len() * 13pt < width { name } else {
  context if measure(name).width <= width { name } else {
    let fitted(word) = if measure(word).width <= width { word } else {
      word.clusters().map(box).join()
    }
    name.split(" ").map(fitted).join(" ")
  }
}

// The first of these sizes at which the name takes no more than so many lines, or else the last.
#let size-for(name, width, sizes, lines: 1) = {
  let fits(size) = measure(text(size, weight: 800, name)).width <= width * lines
  sizes.find(size => size == sizes.last() or fits(size))
}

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
  let star = polygon(
    fill: fill, ..range(10).map(n => around(r, if calc.even(n) { r } else { r * 0.45 }, n * 36deg)),
  )
  box(stack(dir: ltr, spacing: size * 0.06, ..(star,) * count))
}

#let roundel(size) = box(
  width: size, height: size, radius: 50%, fill: hue.frame, stroke: size / 26 + hue.glow,
  inset: size * 0.14, drawing(livery.emblem, width: 100%),
)

#let qr-code(size) = drawing(livery.qr, width: size)

#let space(width, height) = if not lean {
  drawing(livery.backdrop, width: width, height: height, fit: "cover")
}

#let note(entry, width) = {
  let mark = if entry.hindrance { " (−)" }
  text(weight: 700, fill: hue.strong, entry.name + mark + ": ")
  wrapped(entry.text, width)
}
