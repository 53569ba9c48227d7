// The print-and-play kit: counters, markers, templates, sticks, cards, plan sheets and a hex map.

#import "parts.typ": *
#import "card.typ": faces
#import "papers.typ": about-this-print, across, masthead, section
#import "sheets.typ": deck-card, sheets
#import "sticks.typ": ruler, sticks

#let cut = 0.5pt + ink
#let spread(pieces) = par(leading: 5pt, pieces.join(text(20pt, " ")))

// Its notch is the nose, and its ticks are the borders of its arcs.
#let ship-counter(ship, size, hexagonal) = {
  let r = size / 2
  let colour = rgb(ship.livery.strong)
  box(width: size, height: size, {
    place(circle(radius: r, stroke: 1.2pt + colour))
    place(center + horizon, dy: -0.04 * size, drawing(ship.counter, width: ship.counter-share * size))
    place(polygon(fill: colour, (r, 0pt), (r - size / 12, size / 8), (r + size / 12, size / 8)))
    for angle in if hexagonal { (30, 150, 210, 330) } else { (45, 135, 225, 315) } {
      place(line(start: around(r, r, angle * 1deg), end: around(r, 0.74 * r, angle * 1deg), stroke: cut))
    }
    place(center + bottom, dy: -0.04 * size, box(
      fill: white, radius: 50%, outset: (x: 1pt), text(size / 5.5, weight: 800, str(ship.card.number)),
    ))
  })
}

#let marker(piece) = box(
  width: piece.inches * 1in, height: piece.inches * 1in, radius: 50%, fill: hue.tint, stroke: cut,
  align(center + horizon, text(6.5pt + piece.inches * 2pt, weight: 700, piece.name)),
)

#let template(it) = box(width: 3.4in, stroke: cut, inset: 6pt, {
  block(below: 3pt, image(bytes(it.svg), format: "svg", width: 100%))
  strong(it.title + ". ") + it.caption
})

#let plan-sheet(chart) = block(breakable: false, below: 14pt, {
  set text(8pt)
  block(below: 4pt, {
    caps(chart.title, size: 10pt, fill: hue.strong)
    h(12pt) + [Craft: #box(width: 130pt, stroke: (bottom: cut)) #h(6pt)]
    [Starting speed: #box(width: 24pt, stroke: (bottom: cut)) #h(1fr) One column a round. Tick twice to double.]
  })
  let rounds = chart.head.len() - 3
  table(
    columns: (auto,) * 3 + (1fr,) * rounds, rows: 14.5pt, inset: (x: 3pt), align: horizon,
    stroke: hairline, fill: (_, y) => if calc.even(y) { hue.tint },
    ..chart.head.map(strong), ..chart.rows.map(row => row + ([],) * rounds).flatten(),
  )
})

#let map-sheet(sheet, unit) = page(margin: (x: 0pt, top: 10mm, bottom: 6mm), align(center, {
  block(below: 6pt, text(8pt)[
    *Map: #sheet.place.* Trim to the frame, and tape edge to edge. Hexes are marked column·row.
  ])
  let reach = unit / calc.sqrt(3)
  let corners = range(6).map(n => (reach * calc.sin(n * 60deg), reach * calc.cos(n * 60deg)))
  box(width: sheet.width * unit, height: sheet.height * unit, clip: true, stroke: 0.3pt + muted, {
    at(0pt, 0pt, shapes(stroke: 0.5pt + muted, sheet.hexes.map(((x, y, _)) => {
      corners.map(((dx, dy)) => (x * unit + dx, y * unit + dy))
    })))
    for (x, y, name) in sheet.hexes {
      at((x - 0.5) * unit, (y + 0.26) * unit, box(width: unit, align(center, text(fill: muted, name))))
    }
  })
}))

#let kit(it) = {
  let size = it.counter-inches * 1in
  {
    set text(8pt)
    context masthead("Print-and-play kit")
    show heading: it => section(it.body)
    heading[The kit]
    block(below: 8pt)[
      Print from here on one side of the paper, at 100%, and check this ruler. Glue counters and
      markers to card before you cut them out.
    ]
    pad(left: 10pt, ruler(1in, 6, 8, "in"))
    section("Counters")
    let names = it.ships.map(ship => str(ship.card.number) + "\u{a0}" + ship.card.title).join(", ")
    context block(below: 6pt, wrapped("For " + data.kit-is-for + ": " + names + ".", across, 8pt))
    spread(it.ships.map(ship => ship-counter(ship, size * 0.96, it.map != ())))
    if it.templates != () { section("Templates") + spread(it.templates.map(template)) }
    section("Markers")
    spread(it.markers.map(piece => (marker(piece),) * piece.copies).flatten())
    about-this-print
  }
  if it.sticks != () { pagebreak() + context sticks(it.sticks) }
  pagebreak(weak: true)
  context sheets(it.ships.map(ship => faces(ship.card, hue: hue-of(ship.livery))).flatten(), none)
  if it.deck != () {
    pagebreak(weak: true)
    context sheets(it.deck.map(card => (deck-card(card),) * card.copies).flatten(), none)
  }
  if it.plan-sheet != none {
    pagebreak(weak: true)
    plan-sheet(it.plan-sheet) * (it.most-in-play + calc.rem(it.most-in-play, 2))
  }
  for sheet in it.map { map-sheet(sheet, size) }
}
