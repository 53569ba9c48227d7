// The pack's full pages: the roster and the reference.

#import "parts.typ": *
#import "entries.typ": tick-box
#import "sheets.typ": paper-height, paper-width

#let margin = 13mm
#let across = paper-width - 2 * margin

#let masthead(kind, aside: none) = block(
  width: across, fill: hue.band, stroke: outline, inset: 8pt, radius: (top: 6pt), below: 10pt, {
    set text(fill: hue.on-band)
    let room = across - 170pt
    grid(
      columns: (46pt, room, 1fr), align: (horizon, horizon, horizon + right), roundel(36pt),
      {
        block(inset: (bottom: 2pt), caps(data.game + " · " + kind, size: 8pt, tracking: 0.12em))
        text(size-for(data.name, room, (20pt, 16pt, 13pt)), weight: 800, wrapped(data.name, room))
      },
      aside,
    )
  },
)

#let section(title, size: 9pt) = block(
  width: 100%, above: size * 1.3, below: size * 0.5, inset: (bottom: 2pt), sticky: true,
  stroke: (bottom: 0.8pt + hue.strong), caps(title, size: size, fill: hue.strong),
)

#let passage(body) = block(below: 0.5em, breakable: false, body)

#let roster-table(cards) = {
  let (name, design) = (0.22 * across, 0.22 * across)
  let figures(stats) = stats.map(stat => box[#text(fill: muted, stat.label) *#stat.value*])
  let row(card) = (
    [#card.number],
    {
      block(text(10pt, weight: 700, wrapped(if card.rank == "" { "No pilot" } else { card.title }, name - 8pt)))
      if card.stars > 0 [#stars(card.stars, 6.5pt, hue.strong) #card.rank]
    },
    {
      block(text(10pt, wrapped(if card.design == "" { card.title } else { card.design }, design - 8pt)))
      text(fill: muted, wrapped(card.ship-class, design - 8pt))
    },
    {
      block(figures(card.sheet.stats).join([ #h(3pt)]))
      card.sheet.mounts.map(mount => wrapped(mount.name, 0.3 * across)).join(", ")
    },
    text(10pt, weight: 700, str(card.points)),
    tick-box("", 13pt), tick-box("", 13pt),
  ).map(table.cell.with(breakable: false))
  table(
    columns: (18pt, name, design, 1fr, 38pt, 32pt, 30pt), inset: 4pt,
    align: (x, _) => horizon + if x < 4 { left } else { center },
    stroke: (_, _) => (bottom: hairline), fill: (_, y) => if y == 0 { hue.tint },
    table.header(..("#", "Name", "Ship", "Profile", "Points", "Kills", "Lost").map(caps.with(size: 7pt))),
    ..cards.map(row).flatten(),
  )
}

#let roster(extras) = {
  set text(8pt)
  let limit = if extras.limit == none { "points" } else { "of " + str(extras.limit) + " points" }
  masthead("Roster", aside: [#text(20pt, weight: 800, str(extras.points))\ #caps(limit)])
  roster-table(data.cards)
  set text(9pt)
  if data.faction != "" {
    section("Faction")
    passage(text(11pt, weight: 700, wrapped(data.faction, across - 60pt)))
    for trait in extras.faction-traits { passage(note(trait, across)) }
  }
  if extras.problems != () {
    section("Not legal yet")
    for problem in extras.problems { passage(wrapped(problem, across)) }
  }
  if job.notice != "" { section("About this print") + job.notice }
  if livery.qr != none {
    block(above: 14pt, breakable: false, grid(
      columns: 2, gutter: 6pt, align: horizon, qr-code(64pt), [Scan to open this fleet.],
    ))
  }
}

#let rule(entry) = {
  text(weight: 700, fill: hue.strong, entry.id + " " + entry.title)
  if entry.house { text(style: "italic", fill: muted, " (house rule)") }
  linebreak()
  entry.text
}

// Always one page: the largest type at which the columns hold everything.
#let reference(extras) = context {
  let head = masthead("Reference")
  let room = paper-height - 2 * margin - height-of(head, across) - 10pt
  let width = (across - 14pt) / 2
  let body(size) = {
    set text(size)
    let traits = extras.faction-traits + extras.traits
    if traits != () { section("Traits in this fleet", size: size) }
    for trait in traits { passage(note(trait, width)) }
    section("Rules at hand", size: size)
    for entry in extras.rules { passage(rule(entry)) }
  }
  // Text's area grows with the square of its size. The spare tenth allows for ragged columns.
  let full = height-of(body(8pt), width) / (2 * room * 0.88)
  head
  columns(2, gutter: 14pt, body(calc.clamp(8 / calc.sqrt(calc.max(full, 0.6)), 6, 10) * 1pt))
}
