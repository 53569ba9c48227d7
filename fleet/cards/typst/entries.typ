// What fills a card's light panel: weapons, tables, notes and the boxes to tick.
// Each entry has a body and a height, and is never split.
//
// Things are placed by hand here. Typst cannot reuse the layout of a grid's cells, and with grids
// a pack takes several times the time and memory.

#import "parts.typ": *

#let inner = 158pt
#let entry(height, body, ticks: false, loose: false) = (
  height: height, ticks: ticks, loose: loose, body: block(width: inner, height: height, body),
)

#let arc-diagram(arcs, hue: hue) = {
  let r = 7pt
  let wedge((from, to)) = {
    let steps = calc.ceil((to - from) / 15)
    ((r, r), ..range(steps + 1).map(n => around(r, r, (from + (to - from) * n / steps) * 1deg)))
  }
  let nose = ((r, r - 3.4pt), (r + 2.4pt, r + 2.8pt), (r, r + 1.5pt), (r - 2.4pt, r + 2.8pt))
  box(width: 2 * r, height: 2 * r, {
    place(circle(radius: r, fill: white, stroke: 0.5pt + hue.strong))
    place(shapes(arcs.map(wedge), fill: hue.strong))
    place(polygon(fill: white, stroke: 0.45pt + ink, ..nose))
  })
}

#let figure(stat) = {
  let value = text(8.5pt, weight: 700, bottom-edge: 0pt, stat.value)
  let label = text(fill: muted, stat.label)
  let width = calc.max(width-of(value), width-of(label)) + 4.5pt
  (width: width, body: box(width: width, align(center, value + linebreak() + label)))
}

#let weapon(mount, hue: hue) = {
  let figures = mount.stats.map(figure)
  let beside = inner - 17pt - figures.map(it => it.width).sum(default: 0pt)
  let size = size-for(mount.name, beside, (7.5pt, least), lines: 1.7)
  // A name that is long even so takes a line of its own, above the rest.
  let long = size == least and width-of(text(weight: 700, mount.name)) > 2.4 * beside
  let above = if long { wrapped(mount.name, inner, least, weight: 700) }
  let words = (
    if not long { wrapped(mount.name, beside, size, weight: 700) },
    if mount.traits != () {
      wrapped(mount.traits.join(", "), beside, least, style: "italic", fill: hue.strong)
    },
  ).filter(part => part != none).join(linebreak())
  let top = if long { height-of(above, inner) } else { 0pt }
  let height = top + calc.max(14pt, height-of(words, beside)) + 2pt
  let level(x, body) = place(left + horizon, dx: x, dy: top / 2, body)
  entry(height, {
    if long { at(0pt, 1pt, above) }
    level(0pt, arc-diagram(mount.arcs, hue: hue))
    level(18pt, box(width: beside, words))
    level(19pt + beside, stack(dir: ltr, ..figures.map(it => it.body)))
    at(0pt, height, line(length: inner, stroke: hue.hairline))
  })
}

// With no head, a table is a list in columns, and the last word of each cell is its figure.
#let chart(table, hue: hue) = {
  let (top, pitch) = (8.5pt, least * (1 + leading))
  let rows = (table.head, ..table.rows).filter(row => row != ())
  let width = inner / rows.first().len()
  let column(n, side, body) = at(n * width + 3pt, top, box(width: width - 6pt, align(side, body)))
  let stripe(n) = corners(0pt, top + n * pitch - 0.4pt, inner, pitch)
  entry(top + rows.len() * pitch, {
    at(0pt, 1.8pt, caps(table.title, fill: hue.strong))
    if not lean { place(shapes(range(0, rows.len(), step: 2).map(stripe), fill: hue.tint)) }
    for (n, cells) in array.zip(..rows).enumerate() {
      if table.head == () {
        let words = cells.map(cell => cell.split(" "))
        column(n, left, words.map(cell => cell.slice(0, -1).join(" ")).join("\n"))
        column(n, right, text(weight: 700, words.map(array.last).join("\n")))
      } else {
        let body = text(weight: 700, cells.first() + "\n") + cells.slice(1).join("\n")
        column(n, if n == 0 { left } else { center }, body)
      }
    }
    let rule(n) = ((n * width, top - 0.4pt), (n * width, top + rows.len() * pitch - 0.4pt))
    place(shapes(range(1, rows.first().len()).map(rule), stroke: hue.hairline))
  })
}

#let remark(note, size, hue: hue) = {
  let words = spelt-out(note, inner, size, hue: hue)
  entry(height-of(words, inner) + size * 0.3, at(0pt, size * 0.3, words), loose: true)
}

#let gap = 1.5pt
#let least-label = 24pt

#let tick-boxes(marks, across, side, hue: hue) = {
  let spot(n) = (calc.rem(n, across) * (side + gap), calc.quo(n, across) * (side + gap))
  let squares = range(marks.len()).map(n => corners(..spot(n), side, side))
  let stroke = (paint: hue.strong, thickness: 0.6pt, join: "round")
  place(shapes(squares, fill: white, stroke: stroke))
  for (n, mark) in marks.enumerate().filter(((_, mark)) => mark != "") {
    let words = text(calc.max(least, side * 0.64), weight: 600, fill: muted, mark)
    let (x, y) = spot(n)
    at(x + (side - width-of(words)) / 2, y + side * 0.18, words)
  }
}

#let track((label, boxes), width, side, hue: hue) = {
  let across = calc.clamp(boxes.len(), 1, calc.floor((width - least-label) / (side + gap)))
  let beside = width - across * (side + gap)
  let words = wrapped(label, beside, if side > 10pt { 7.5pt } else { least }, weight: 700)
  let deep = calc.ceil(boxes.len() / across) * (side + gap) - gap
  let height = calc.max(deep, height-of(words, beside))
  (height: height, body: box(width: width, height: height, {
    place(horizon, box(width: beside, words))
    place(horizon, dx: beside + gap, box(height: deep, tick-boxes(boxes, across, side, hue: hue)))
  }))
}

// Short tracks share a row. A ship with few boxes gets large ones.
#let track-rows(tracks, hue: hue) = {
  let few = tracks.len() <= 2 and tracks.all(it => it.boxes.len() <= 8)
  let (side, half) = (if few { 12.5pt } else { 9.5pt }, inner / 2 - 3pt)
  let short(it) = not few and {
    let label = calc.max(width-of(text(weight: 700, it.label)) / 1.5, least-label)
    label + it.boxes.len() * (side + gap) <= half
  }
  let rows = ()
  for it in tracks {
    let paired = rows != () and rows.last().len() == 1 and short(rows.last().first()) and short(it)
    if paired { rows.last().push(it) } else { rows.push((it,)) }
  }
  rows.map(row => {
    let parts = row.map(it => track(it, if short(it) { half } else { inner }, side, hue: hue))
    let height = calc.max(..parts.map(part => part.height)) + gap
    entry(height, ticks: true, {
      for (n, part) in parts.enumerate() { place(horizon, dx: n * (inner - half), part.body) }
      if row.len() == 2 { at(inner / 2, 0pt, line(end: (0pt, height), stroke: hue.hairline)) }
    })
  })
}
