// A mission on one sheet. Its words shrink to fit, and only a very long one takes a second page.

#import "parts.typ": *
#import "papers.typ": across, margin, masthead, section
#import "sheets.typ": paper-height, paper-width

#set document(title: data.name, date: none)
#set page(width: paper-width, height: paper-height, margin: margin)
#show: typeset

#let side-colours = (a: rgb("#0d5c8f"), b: rgb("#a8400c"))
#let gutter = 14pt
#let half = (across - gutter) / 2
#let map-width = data.map.width * 1mm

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
  grid(
    columns: (map-width, beside-map), column-gutter: gutter,
    {
      image(bytes(data.map.svg), format: "svg", width: map-width)
      words(data.map.caption, map-width, fill: muted)
    },
    {
      section("Set-up", size: size)
      let (head, rows) = (data.places.head, data.places.rows)
      let small = calc.min(size, 8.5pt)
      set text(small)
      table(
        columns: (1fr, ..head.slice(1).map(_ => auto)), inset: (x: 2pt, y: small / 4),
        align: (column, _) => bottom + if column == 0 { left } else { right },
        stroke: (_, _) => (bottom: hairline),
        ..head.map(label => text(weight: 700, label.split(" ").join(linebreak()))),
        ..rows.map(((name, ..numbers)) => (wrapped(name, beside-map / 3, small), numbers)).flatten(),
      )
      v(4pt)
      text(fill: muted, data.measured)
    },
  )

  grid(columns: (half, half), column-gutter: gutter, ..data.parts.map(part => {
    let colour = side-colours.at(part.side)
    block(
      width: 100%, inset: (top: size, bottom: 2pt), below: size / 2, stroke: (bottom: 0.8pt + colour),
      wrapped(part.name, half, size * 1.2, weight: 800, fill: colour),
    )
    entry(str(part.budget) + " points", part.extras.join(" ", default: ""), half)
    for line in data.briefings.at(part.side).filter(line => line != "") { words(line, half) }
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
  let sizes = (10.5pt, 9.5pt, 8.5pt, 7.5pt)
  let fits(size) = height-of(sheet(size), across) <= paper-height - 2 * margin
  sheet(sizes.find(size => size == sizes.last() or fits(size)))
}
