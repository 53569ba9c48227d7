// A faction's book: cover, contents, lore and rules, armoury, ships, named pilots, points and cards.

#import "parts.typ": *
#import "card.typ": faces
#import "lore.typ": lore
#import "papers.typ": about-this-print, across, gutter, half, margin, masthead, section
#import "sheets.typ": back, paper-height, paper-width, sheets

#set document(title: data.name, date: none)
#set page(width: paper-width, height: paper-height, margin: margin)
#show: typeset

// A heading only marks a place, for the contents and the PDF's bookmarks.
#show heading: none
#let mark(title, level: 2) = place(heading(level: level, title))

#let prose(words, width, size: 9.5pt, ..style) = par(leading: 3pt, wrapped(words, width, size, ..style))
#let story(blocks, width) = text(fill: muted, lore(blocks, width, 9pt))
#let labelled(label, words, width) = if words != "" {
  par(leading: 3pt, caps(label + " ", size: 7.5pt, fill: hue.strong) + wrapped(words, width, 9pt))
}

// A photograph fills its frame. A cut-out is shown whole.
#let portrait(art, width, height) = block(
  width: width, height: height, radius: 4pt, clip: true, fill: hue.frame, stroke: outline,
  drawing(art.drawing, width: width, height: height, fit: if art.shape == none { "contain" } else { "cover" }),
)

#let cover() = page(margin: 0pt, fill: if not lean { hue.frame }, {
  set text(fill: if lean { ink } else { white })
  place(space(paper-width, paper-height))
  place(center + horizon, rect(
    width: paper-width - 2 * margin, height: paper-height - 2 * margin, stroke: 1pt + hue.glow,
  ))
  let room = across - 60pt
  place(center + top, dy: 75pt, caps(data.game + " · Faction book", size: 13pt, tracking: 0.3em))
  place(center + top, dy: 110pt, block(width: room, height: 170pt, align(center + horizon, {
    wrapped(data.name, room, size-for(data.name, room * 0.8, (54pt, 40pt, 28pt), lines: 2), weight: 800)
  })))
  place(center + horizon, roundel(190pt))
  place(center + bottom, dy: -120pt, stack(
    dir: ltr, spacing: 6pt, ..data.ships.slice(0, calc.min(5, data.ships.len())).map(ship => {
      if ship.art.shape != none { portrait(ship.art, 88pt, 88pt) } else {
        drawing(ship.art.drawing, width: 88pt, height: 88pt, fit: "contain")
      }
    }),
  ))
  place(center + bottom, dy: -70pt, caps(data.label, size: 13pt, tracking: 0.3em))
})

// Entries two abreast, none of which is split between pages.
#let pairs(entries) = for pair in entries.chunks(2) {
  block(breakable: false, below: 9pt, stack(
    dir: ltr, spacing: gutter, ..pair.map(body => block(width: half, body)),
  ))
}

#let ship-entry(ship) = {
  let room = half - 88pt
  grid(
    columns: (88pt, room),
    mark(ship.name) + portrait(ship.art, 80pt, 60pt),
    {
      set par(spacing: 3pt)
      place(right, text(12pt, weight: 800, fill: hue.strong, str(ship.points)))
      block(width: room - 28pt, below: 3pt, wrapped(ship.name, room - 28pt, 12pt, weight: 800))
      if ship.about != "" { prose(ship.about, room, size: 8.5pt, weight: 600) }
      story(ship.story, room)
      labelled("Options", ship.options, room)
    },
  )
}

#let ace-entry(ace) = {
  mark(ace.name)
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

#let chapter(title, entries) = if entries != () {
  block(above: 16pt, below: 7pt, sticky: true, mark(title, level: 1) + section(title, size: 12pt))
  entries.join()
}
#let note-entry(note) = {
  set par(spacing: 3pt)
  spelt-out(note, half, 9pt)
  if note.flavour != "" { prose(note.flavour, half, style: "italic", fill: muted) }
}
#let notes(list) = if list == () { () } else { (pairs(list.map(note-entry)),) }
#let written(blocks, size, ..more) = if blocks == () { () } else {
  (lore(blocks, across, size, ..more),)
}

// Three columns of links. A title too long for its line is cut short.
#let contents() = context {
  let width = (across - 36pt) / 3
  let lines = query(heading).map(it => {
    let (indent, weight) = if it.level == 1 { (0pt, 700) } else { (8pt, 400) }
    let title = box(width: width - indent - 16pt, height: 11pt, clip: true, box(width: 99cm, it.body))
    block(width: width, height: 13pt, link(it.location(), text(9.5pt, weight: weight, {
      at(indent, 1.5pt, title)
      place(right, dy: 1.5pt, str(it.location().page()))
      at(0pt, 13pt, line(length: width, stroke: hairline))
    })))
  })
  let deep = calc.max(1, calc.ceil(lines.len() / 3))
  stack(dir: ltr, spacing: 18pt, ..lines.chunks(deep).map(column => stack(..column)))
}

#context cover()
#{
  set page(footer: align(center, text(8pt, fill: muted, {
    data.name + " · " + data.label + " · " + context counter(page).display()
  })))
  context masthead(data.label)
  section("Contents", size: 12pt)
  contents()
  context {
    chapter("In this edition", written(data.note, 10pt))
    // The contents have one page, so they leave out the headings of lore that has very many.
    let few = data.lore.filter(it => it.heading == 1).len() <= 24
    chapter("Lore", written(data.lore, 11pt, mark: title => if few { mark(title) }))
    chapter("Faction rules", (block(below: 7pt, prose(data.style, across)), ..notes(data.faction-traits)))
    chapter("Armoury", notes(data.armoury.map(weapon => (..weapon, hindrance: false, flavour: ""))))
    chapter("Ships", (pairs(data.ships.map(ship-entry)),))
    chapter("Named pilots", if data.aces == () { () } else { (pairs(data.aces.map(ace-entry)),) })
    chapter("Special rules", notes(data.traits))
    // A short table stays whole, so that its last row or two are not left alone on a page.
    chapter("Points, by crew", (block(breakable: data.ships.len() > 12, points-table()),))
    text(9pt, [#about-this-print])
  }
}
#pagebreak(weak: true, to: if data.backs { "odd" })
#context {
  let (first, ..rest) = data.cards.map(faces).flatten()
  sheets((mark("Cards", level: 1) + first, ..rest), back(data.name, data.game))
}
