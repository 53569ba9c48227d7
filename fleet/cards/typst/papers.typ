// The pack's full pages: the roster and the reference.

#import "parts.typ": *
#import "sheets.typ": paper-height, paper-width

#let margin = 13mm
#let across = paper-width - 2 * margin
#let gutter = 14pt
#let half = (across - gutter) / 2

#let masthead(kind, aside: none) = block(
  width: across, fill: hue.band, stroke: outline, inset: 8pt, radius: (top: 6pt), below: 10pt, {
    set text(fill: hue.on-band)
    let room = across - 170pt
    grid(
      columns: (46pt, room, 1fr), align: (horizon, horizon, horizon + right), roundel(36pt),
      {
        block(inset: (bottom: 2pt), caps(data.game + " · " + kind, size: 8pt, tracking: 0.12em))
        wrapped(data.name, room, size-for(data.name, room, (20pt, 16pt, 13pt)), weight: 800)
      },
      aside,
    )
  },
)

#let section(title, size: 9pt) = block(
  width: 100%, above: size * 1.3, below: size * 0.5, inset: (bottom: 2pt), sticky: true,
  stroke: (bottom: 0.8pt + hue.strong), caps(title, size: size, fill: hue.strong),
)

#let about-this-print = if job.notice != "" { section("About this print") + job.notice }

#let passage(body) = block(below: 0.5em, breakable: false, body)

// Each column's heading, width and side.
#let roster-columns = (
  ("#", 16pt, left), ("Name", 110pt, left), ("Ship", 110pt, left),
  ("Profile", across - 336pt, left), ("Points", 38pt, center), ("Kills", 32pt, center),
  ("Lost", 30pt, center),
)

#let roster-row(cells, ..style) = block(
  width: across, inset: (y: 3.5pt), stroke: (bottom: hairline), breakable: false, ..style,
  stack(dir: ltr, ..cells.zip(roster-columns).map(((cell, (_, width, side))) => {
    align(horizon, block(width: width, inset: (x: 3pt), align(side, cell)))
  })),
)

#let roster-line(card) = {
  let (pilot, design) = if card.rank == "" { ("No pilot", card.title) } else {
    (card.title, card.design)
  }
  let stats = card.sheet.stats.map(stat => stat.label + "\u{a0}" + stat.value).join(" · ")
  let weapons = card.sheet.mounts.map(mount => mount.name).join(", ", default: "Unarmed")
  let tally = square(size: 13pt, stroke: 0.6pt + hue.strong)
  roster-row((
    str(card.number),
    wrapped(pilot, 104pt, 10pt, weight: 700) + if card.stars > 0 {
      linebreak() + stars(card.stars, 6.5pt, hue.strong) + " " + card.rank
    } + card.other-crew.map(seat => {
      linebreak() + wrapped(seat.name + ": " + seat.text, 104pt, 8pt)
    }).join(),
    wrapped(design, 104pt, 10pt) + linebreak() + wrapped(card.ship-class, 104pt, 8pt, fill: muted),
    stats + linebreak() + wrapped(weapons, across - 342pt, 8pt, fill: muted),
    text(10pt, weight: 700, str(card.points)), tally, tally,
  ))
}

#let roster(extras) = {
  set text(8pt)
  let limit = if extras.limit == none { "points" } else { "of " + str(extras.limit) + " points" }
  masthead("Roster", aside: [#text(20pt, weight: 800, str(extras.points))\ #caps(limit)])
  let headings = roster-row(roster-columns.map(((name, ..)) => caps(name, size: 7pt)), fill: hue.tint)
  grid(columns: across, grid.header(headings), ..data.cards.map(roster-line))
  set text(9pt)
  if data.faction != "" {
    section("Faction")
    passage(wrapped(data.faction, across, 11pt, weight: 700))
    for trait in extras.faction-traits { passage(spelt-out(trait, across, 9pt)) }
  }
  if extras.problems != () {
    section("Not legal yet")
    for problem in extras.problems { passage(wrapped(problem, across, 9pt)) }
  }
  about-this-print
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

#let look-up(chart, size) = {
  section(chart.title, size: size)
  table(
    columns: (auto,) * (chart.head.len() - 1) + (1fr,), inset: (x: 3pt, y: size * 0.15),
    stroke: (_, _) => (bottom: hairline), ..chart.head.map(strong), ..chart.rows.flatten(),
  )
}

#let passages(extras, size, width) = {
  let headed(title, entries) = if entries == () { () } else {
    (section(title, size: size) + entries.first(), ..entries.slice(1))
  }
  let traits = (extras.faction-traits + extras.traits).map(trait => spelt-out(trait, width, size))
  let steps = extras.round.enumerate(start: 1).map(((n, step)) => strong[#n.] + " " + step)
  let all = (
    headed("The round", steps) + headed("How to win", (extras.victory,).filter(it => it != ""))
      + headed("Traits in this fleet", traits) + headed("Rules at hand", extras.rules.map(rule))
      + extras.charts.map(chart => look-up(chart, size))
  )
  all.map(body => block(width: width, inset: (bottom: size * 0.5), text(size, body)))
}

// Always one page: the largest type at which two even columns hold everything.
#let reference(extras) = {
  let head = masthead("Reference")
  let room = paper-height - 2 * margin - height-of(head, across) - 10pt
  // A first guess from the amount of text, which nearly always saves a second pass.
  let bulk = json.encode((extras.round, extras.traits, extras.rules, extras.charts), pretty: false).len()
  let size = calc.clamp(690 / calc.sqrt(bulk), 6, 10) * 1pt
  head
  while true {
    let blocks = passages(extras, size, half)
    let heights = blocks.map(body => height-of(body, half))
    let longer(split) = {
      calc.max(heights.slice(0, split).sum(default: 0pt), heights.slice(split).sum(default: 0pt))
    }
    let split = range(blocks.len() + 1).sorted(key: longer).first()
    if longer(split) <= room or size <= least {
      grid(columns: 2, gutter: gutter, stack(..blocks.slice(0, split)), stack(..blocks.slice(split)))
      break
    }
    // Text's area grows with the square of its size.
    size = calc.max(least, size * calc.sqrt(room / longer(split)) - 0.2pt)
  }
}
