// What fills a card's light panel: weapons, tables, notes and the boxes to tick.
// Each entry is a block that is never split.

#import "parts.typ": *

#let inner = 158pt

#let arc-diagram(arcs) = {
  let r = 7pt
  let wedge((from, to)) = {
    let steps = calc.ceil((to - from) / 12)
    let rim = range(steps + 1).map(n => around(r, r, (from + (to - from) * n / steps) * 1deg))
    at(0pt, 0pt, polygon(fill: hue.strong, (r, r), ..rim))
  }
  box(width: 2 * r, height: 2 * r, {
    at(0pt, 0pt, circle(radius: r, fill: white, stroke: 0.5pt + hue.strong))
    arcs.map(wedge).join()
    let nose = ((r, r - 3.4pt), (r + 2.4pt, r + 2.8pt), (r, r + 1.5pt), (r - 2.4pt, r + 2.8pt))
    at(0pt, 0pt, polygon(fill: white, stroke: 0.45pt + ink, ..nose))
  })
}

#let figures(stats) = grid(
  columns: stats.len(), column-gutter: 4.5pt, align: center,
  ..stats.map(stat => text(8.5pt, weight: 700, bottom-edge: -0.1em, stat.value)),
  ..stats.map(stat => text(fill: muted, stat.label)),
)

#let weapon(mount) = {
  let numbers = figures(mount.stats)
  let beside = inner - 22pt - measure(numbers).width
  let name(width) = text(7.5pt, weight: 700, wrapped(mount.name, width))
  let traits = if mount.traits != () {
    block(text(style: "italic", fill: hue.strong, weight: 500, mount.traits.join(", ")))
  }
  let long = measure(text(7.5pt, weight: 700, mount.name)).width > 1.7 * beside
  block(width: inner, inset: (y: 1.2pt), stroke: (bottom: hairline), {
    if long { block(inset: (bottom: 1pt), name(inner)) }
    grid(
      columns: (18pt, beside + 4pt, auto), align: horizon,
      arc-diagram(mount.arcs), block(width: beside, if not long { name(beside) } + traits), numbers,
    )
  })
}

// With no head, a table is a list in columns, and the last word of each cell is its figure.
#let listed(cell) = {
  let (..words, figure) = cell.split(" ")
  [#words.join(" ")#h(1fr)#text(weight: 700, figure)]
}

#let chart(table) = {
  let headed = table.head != ()
  let columns = table.rows.first().len()
  let cells = table.rows.flatten()
  block(width: inner, inset: (top: 2pt), {
    block(inset: (bottom: 0.5pt), caps(table.title, fill: hue.strong))
    grid(
      columns: (1fr,) * columns, inset: (x: if headed { 2pt } else { 3pt }, y: 0.5pt),
      align: (x, _) => if headed and x > 0 { center } else { left },
      fill: (_, y) => if calc.even(y) and not lean { hue.tint },
      stroke: (x, _) => if x > 0 { (left: hairline) },
      ..table.head.map(text.with(weight: 700)),
      ..if headed { cells } else { cells.map(listed) },
    )
  })
}

#let remark(entry, size) = block(
  width: inner, inset: (top: size * 0.3), text(size, note(entry, inner)),
)

#let tick-box(mark, side) = box(
  width: side, height: side, radius: 1.5pt, fill: white, stroke: 0.6pt + hue.strong,
  if mark != "" { place(center + horizon, text(side * 0.64, weight: 600, fill: muted, mark)) },
)

#let track(entry, width, side) = {
  let across = calc.min(entry.boxes.len(), calc.floor((width - 22pt) / (side + 1.5pt)))
  let beside = width - across * (side + 1.5pt)
  grid(
    columns: (beside + 1.5pt, auto), align: horizon,
    text(if side > 10pt { 7.5pt } else { least }, weight: 700, wrapped(entry.label, beside)),
    grid(
      columns: calc.max(across, 1), gutter: 1.5pt, ..entry.boxes.map(mark => tick-box(mark, side)),
    ),
  )
}

// Short tracks share a row. A ship with few boxes gets large ones.
#let track-rows(tracks) = {
  let few = tracks.len() <= 2 and tracks.all(entry => entry.boxes.len() <= 8)
  let side = if few { 12.5pt } else { 9.5pt }
  let half = (inner - 6pt) / 2
  let short(entry) = {
    let label = measure(text(weight: 700, entry.label)).width
    not few and calc.max(label / 1.5, 22pt) + entry.boxes.len() * (side + 1.5pt) <= half
  }
  let rows = ()
  for entry in tracks {
    if rows != () and rows.last().len() == 1 and short(rows.last().first()) and short(entry) {
      rows.last().push(entry)
    } else { rows.push((entry,)) }
  }
  rows.map(row => block(width: inner, inset: (y: 1pt), {
    let width = if short(row.first()) { half } else { inner }
    grid(
      columns: (width,) * row.len(), column-gutter: 6pt, align: horizon,
      ..row.map(entry => track(entry, width, side)),
    )
    if row.len() == 2 { at(inner / 2, -1pt, line(angle: 90deg, length: side + 2pt, stroke: hairline)) }
  }))
}
