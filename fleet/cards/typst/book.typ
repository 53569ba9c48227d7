// An army book: cover, lore and rules, armoury, ships, aces, points table and cards.

#import "parts.typ": *
#import "card.typ": faces
#import "papers.typ": across, margin, masthead, passage, section
#import "sheets.typ": back, paper-height, paper-width, sheets

#set document(title: data.name, date: none)
#set page(width: paper-width, height: paper-height, margin: margin)
#show: typeset

#let half = (across - 14pt) / 2
#let prose(words, width, size: 9.5pt, ..style) = par(leading: 3pt, wrapped(words, width, size, ..style))
#let story(words, width) = if words != "" { prose(words, width, style: "italic", fill: muted) }
#let labelled(label, words, width) = if words != "" {
  par(leading: 3pt, caps(label + " ", size: 7.5pt, fill: hue.strong) + wrapped(words, width, 9pt))
}

#let cover() = page(margin: 0pt, fill: if not lean { hue.frame }, {
  set text(fill: if lean { ink } else { white })
  place(space(paper-width, paper-height))
  place(center + horizon, rect(
    width: paper-width - 2 * margin, height: paper-height - 2 * margin, stroke: 1pt + hue.glow,
  ))
  let room = across - 60pt
  place(center + top, dy: 75pt, caps(data.game + " · Army book", size: 13pt, tracking: 0.3em))
  place(center + top, dy: 110pt, block(width: room, height: 170pt, align(center + horizon, {
    wrapped(data.name, room, size-for(data.name, room * 0.8, (54pt, 40pt, 28pt), lines: 2), weight: 800)
  })))
  place(center + horizon, roundel(190pt))
  place(center + bottom, dy: -120pt, stack(
    dir: ltr, ..data.ships.slice(0, calc.min(5, data.ships.len())).map(ship => {
      drawing(ship.art.drawing, width: 92pt)
    }),
  ))
  place(center + bottom, dy: -70pt, caps(data.label, size: 13pt, tracking: 0.3em))
})

// Entries two abreast, none of which is split between pages.
#let pairs(entries) = for pair in entries.chunks(2) {
  block(breakable: false, below: 7pt, stack(
    dir: ltr, spacing: 14pt, ..pair.map(body => block(width: half, body)),
  ))
}

#let ship-entry(ship) = {
  let room = half - 48pt
  grid(
    columns: (48pt, room),
    block(width: 42pt, height: 42pt, radius: 4pt, fill: hue.tint, drawing(ship.art.drawing, width: 42pt)),
    {
      set par(spacing: 3pt)
      par(wrapped(ship.name, room, 12pt, weight: 800) + h(1fr) + text(12pt, weight: 800, fill: hue.strong, str(ship.points)))
      if ship.about != "" { prose(ship.about, room, size: 8.5pt, weight: 600) }
      story(ship.story, room)
      labelled("Options", ship.options, room)
    },
  )
}

#let ace-entry(ace) = {
  set par(spacing: 3pt)
  par(wrapped(ace.name, half, 12pt, weight: 800) + h(4pt) + stars(ace.stars, 8pt, hue.strong))
  prose(ace.about, half, size: 8.5pt, weight: 600)
  story(ace.story, half)
  labelled("Fielded once, in", ace.ships, half)
}

#let points-table() = {
  set text(9pt)
  let width = (across - data.ranks.len() * 58pt) / 2
  table(
    columns: (width, width) + (58pt,) * data.ranks.len(),
    align: (x, _) => if x < 2 { left } else { right },
    inset: 3pt, stroke: (_, _) => (bottom: hairline), fill: (_, y) => if y == 0 { hue.tint },
    table.header(..("Ship", "Limits", ..data.ranks).map(words => caps(words, size: 7.5pt))),
    ..data.ships.map(ship => {
      (wrapped(ship.name, width - 6pt, 9pt, weight: 700), ship.limits, ..ship.by-rank)
    }).flatten(),
  )
}

#let chapter(title, entries) = if entries != () { section(title, size: 11pt) + entries.join() }
#let note-entry(note) = {
  set par(spacing: 3pt)
  spelt-out(note, half, 9pt)
  story(note.flavour, half)
}
#let notes(list) = if list == () { () } else { (pairs(list.map(note-entry)),) }

#context cover()
#context {
  masthead(data.label)
  chapter("Lore", data.lore.map(words => block(below: 6pt, prose(words, across, size: 11pt))))
  chapter("Faction rules", (block(below: 7pt, prose(data.style, across)), ..notes(data.faction-traits)))
  chapter("Armoury", notes(data.armoury.map(weapon => (..weapon, hindrance: false, flavour: ""))))
  chapter("Ships", (pairs(data.ships.map(ship-entry)),))
  chapter("Aces", if data.aces == () { () } else { (pairs(data.aces.map(ace-entry)),) })
  chapter("Special rules", notes(data.traits))
  chapter("Points, by crew", (points-table(),))
  if job.notice != "" { section("About this print") + text(9pt, job.notice) }
}
#pagebreak(weak: true, to: if data.backs { "odd" })
#context sheets(data.cards.map(faces).flatten(), back(data.name, data.game))
