// A mission on one sheet. Its words shrink to fit, and only a very long one runs on to the back.

#import "parts.typ": *
#import "papers.typ": across, gutter, half, margin, masthead, section
#import "sheets.typ": paper-height, paper-width

#set document(title: data.name, date: none)
#set page(width: paper-width, height: paper-height, margin: margin)
#show: typeset

#let side-colours = (a: rgb("#0d5c8f"), b: rgb("#a8400c"))
#let map-width = data.map.width * 1mm

// This many rows of the set-up stand beside the map, and any others go under it in columns.
#let beside = 24
#let columns-under = 3

#let places(rows, width, size) = {
  let head = data.places.head
  set text(size)
  table(
    columns: (1fr, ..head.slice(1).map(_ => auto)), inset: (x: 2pt, y: size / 4),
    align: (column, _) => bottom + if column == 0 { left } else { right },
    stroke: (_, _) => (bottom: hairline),
    ..head.map(label => text(weight: 700, label.split(" ").join(linebreak()))),
    ..rows.map(((name, ..numbers)) => (wrapped(name, width / 3, size), numbers)).flatten(),
  )
}

#let sheet(size) = {
  set text(size)
  set par(leading: 0.3em)
  let words(typed, width, ..style) = block(
    below: 0.4em, wrapped(typed, width, size, ..style),
  )
  let entry(name, rest, width) = block(below: 0.45em, {
    wrapped(name + ". ", width, size, weight: 700) + wrapped(rest, width, size)
  })

  masthead("Mission", aside: stack(
    dir: ltr, spacing: 8pt, text(13pt, weight: 800, data.length),
    if livery.qr != none { box(fill: white, inset: 1pt, qr-code(38pt)) },
  ))
  if data.problems != () { entry("This is a draft", data.problems.join(" "), across) }
  if data.summary != "" { words(data.summary, across, style: "italic") + v(size / 2) }

  let beside-map = across - map-width - gutter
  let (rows, small) = (data.places.rows, calc.min(size, 8.5pt))
  grid(
    columns: (map-width, beside-map), column-gutter: gutter,
    {
      image(bytes(data.map.svg), format: "svg", width: map-width)
      words(data.map.caption, map-width, fill: muted)
    },
    {
      section("Set-up", size: size)
      places(rows.slice(0, count: calc.min(beside, rows.len())), beside-map, small)
      v(4pt)
      text(small, fill: muted, data.measured)
    },
  )
  if rows.len() > beside {
    let (rest, width) = (rows.slice(beside), (across - (columns-under - 1) * gutter) / columns-under)
    grid(
      columns: (width,) * columns-under, column-gutter: gutter,
      ..rest.chunks(calc.ceil(rest.len() / columns-under)).map(rows => places(rows, width, small)),
    )
  }

  grid(columns: (half, half), column-gutter: gutter, ..data.parts.map(part => {
    let colour = side-colours.at(part.side)
    block(
      width: 100%, inset: (top: size, bottom: 2pt), below: size / 2, stroke: (bottom: 0.8pt + colour),
      wrapped(part.name, half, size * 1.2, weight: 800, fill: colour),
    )
    entry(str(part.budget) + " points", part.extras.join(" ", default: ""), half)
    for line in data.briefings.at(part.side) { words(line, half) }
  }))

  section("How it is won", size: size)
  for line in data.victory { words(line, across) }
  if data.ships != () { section("The mission’s ships", size: size) }
  for (name, profile) in data.ships { entry(name, profile, across) }
  if data.rules != () { section("Terrain", size: size) }
  for rule in data.rules { entry(rule.id + " " + rule.title, rule.text, across) }
  if job.notice != "" { words(job.notice, across, fill: muted) }
}

#context {
  // Each way to set it is a size and a number of pages. Some room is lost where a page breaks.
  let ways = ((10.5pt, 1), (9.5pt, 1), (8.5pt, 1), (7.5pt, 1), (9.5pt, 1.9), (7.5pt, 1.9))
  let fits((size, pages)) = height-of(sheet(size), across) <= pages * (paper-height - 2 * margin)
  let way = ways.find(fits)
  sheet(if way == none { least } else { way.first() })
}
