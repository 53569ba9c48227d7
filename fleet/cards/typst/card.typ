// The one layout of a ship's card. It is drawn 180 pt wide; tarot is the same, enlarged and taller.

#import "parts.typ": *
#import "entries.typ": chart, remark, track-rows, weapon

#let (card-width, card-height) = (poker: (2.5in, 3.5in), tarot: (2.75in, 4.75in)).at(data.size)
#let zoom = card-width / 180pt
#let tall = card-height / zoom
#let edge = 7pt
#let wide = 180pt - 2 * edge
#let padding = 2pt
#let qr-side = 42pt

// From roomy to tight: the size of trait text, and the least height of the picture.
#let fits = ((7.5pt, 72pt), (6.5pt, 50pt), (least, if livery.qr == none { 30pt } else { qr-side }))

#let blank(body, radius: 0pt, hue: hue) = box(
  width: card-width, height: card-height, fill: hue.frame, radius: radius,
  // An edge to cut along when saving ink, and to show a rounded card against a dark screen.
  stroke: if lean { 0.25pt + luma(170) } else if radius > 0pt { 1pt + luma(100) },
  if zoom == 1 { body } else {
    place(scale(zoom * 100%, origin: top + left, box(width: 180pt, height: tall, body)))
  },
)

#let part(height, body) = (height: height, body: block(width: wide, height: height, body))
#let depth(parts) = parts.map(it => it.height).sum(default: 0pt)
#let band(height, hue: hue) = place(
  plate(wide, height, (6pt, 6pt, 0pt, 0pt), fill: hue.band, stroke: hue.outline),
)

#let badge(figure, label, hue: hue) = box(width: 27pt, height: 25pt, {
  let size = if figure.len() > 3 { 9.5pt } else { 13pt }
  place(plate(27pt, 25pt, (0pt, 6pt, 0pt, 0pt), fill: hue.accent, stroke: hue.outline))
  place(center + top, dy: 3pt, text(size, weight: 800, fill: hue.on-accent, figure))
  place(center + bottom, dy: -2.5pt, caps(label, fill: hue.on-accent))
})

// `below` holds the phrases under the name, each with its weight.
#let banner(name, below, corner, count: 0, hue: hue) = {
  let room = wide - 58pt
  let lengthy = size-for(name, room, (8pt, 7pt), lines: 1.8) < 8pt
  let (large, small) = if lengthy { (7pt, least) } else {
    (size-for(name, room - count * 7.5pt - 3pt, (13pt, 11pt, 9.5pt, 8pt)), 6.5pt)
  }
  let phrases = below.filter(((words, _)) => words != "")
  let words = text(fill: hue.on-band, {
    wrapped(name, room, large, weight: 800)
    if count > 0 { h(2.5pt) + stars(count, 7pt, hue.stars) }
    if phrases != () { linebreak() }
    phrases.map(((words, weight)) => wrapped(words, room, small, weight: weight)).join(" · ")
  })
  let height = calc.max(25pt, height-of(words, room) + 4pt)
  part(height, {
    band(height, hue: hue)
    place(horizon, dx: 4pt, roundel(19pt, hue: hue))
    place(horizon, dx: 27pt, box(width: room, words))
    place(right, corner)
  })
}

#let sequel-banner(name, hue: hue) = {
  let room = wide - 16pt
  let words = text(fill: hue.on-band, {
    wrapped(name, room, size-for(name, room - 32pt, (9pt, least)), weight: 800)
    text(style: "italic", " continued")
  })
  let height = height-of(words, room) + 5pt
  part(height, band(height, hue: hue) + at(8pt, 3pt, box(width: room, words)))
}

// Notes set in the window, below its rank and beside the ship. There is none if they do not fit.
#let caption(notes, height, coded, hue: hue) = {
  if notes == () { return }
  let width = wide - if coded { qr-side + 34pt } else { 50pt }
  let words = notes.map(note => {
    wrapped(note.name + ": ", width - 4pt, least, weight: 700, fill: hue.glow)
    wrapped(note.text, width - 4pt, least, fill: hue.on-frame)
  }).join(" ")
  if height-of(words, width - 4pt) + 12pt > height { return }
  (width: width, body: box(width: width, inset: (x: 2pt, y: 1pt), fill: hue.frame.transparentize(30%), words))
}

#let window(art, rank, height, notes: (), coded: livery.qr != none, hue: hue) = part(height, {
  place(space(wide, height, hue: hue))
  let words = caption(notes, height, coded, hue: hue)
  let indent = if words == none { 0pt } else { words.width }
  if words != none { place(bottom, words.body) }
  // A photograph fills the window if that costs it little. Anything else is shown whole.
  let crop = if art.shape != none { art.shape * height / wide }
  let fills = crop != none and words == none and calc.max(crop, 1 / crop) < 1.6
  let clear = fills or not coded or (words == none and height + 2 * qr-side < wide)
  let width = if clear { wide } else { wide - qr-side }
  let fit = if fills { "cover" } else { "contain" }
  place(dx: indent, drawing(art.drawing, width: width - indent, height: height, fit: fit))
  if coded { place(right + bottom, qr-code(qr-side)) }
  if lean { place(rect(width: wide, height: height, stroke: hue.outline)) }
  if rank != "" {
    place(box(
      fill: hue.frame, stroke: hue.outline, inset: (x: 4pt, y: 2pt), radius: (bottom-right: 4pt),
      caps(rank, fill: hue.glow),
    ))
  }
})

// One row of figures, or more if they would touch.
#let stat-rows(stats, crowded, hue: hue) = {
  let height = if crowded { 17pt } else { 20pt }
  let cells = stats.map(stat => {
    let size = if stat.value.clusters().len() > 5 { 6.5pt } else if crowded { 9.5pt } else { 12pt }
    let label = if crowded { text.with(weight: 500) } else { caps }
    (text(size, weight: 800, fill: hue.on-frame, stat.value), label(stat.label, fill: hue.glow))
  })
  let widths = cells.map(cell => calc.max(..cell.map(width-of)))
  let (share, spare) = (wide / stats.len(), (wide - widths.sum()) / stats.len())
  if spare < 2pt {
    return stats.chunks(calc.ceil(stats.len() / 2)).map(half => stat-rows(half, true, hue: hue)).sum()
  }
  widths = widths.map(width => if calc.max(..widths) + 3pt < share { share } else { width + spare })
  let lefts = range(stats.len()).map(n => widths.slice(0, n).sum(default: 0pt))
  let row = part(height, {
    for ((value, label), x, width) in cells.zip(lefts, widths) {
      let dx = x + (width - wide) / 2
      place(center + horizon, dx: dx, dy: -3pt, value)
      place(center + bottom, dx: dx, dy: if crowded { -0.8pt } else { -1.5pt }, label)
    }
    let rules = lefts.slice(1).map(x => ((x, 2.5pt), (x, height - 2.5pt)))
    place(shapes(rules, stroke: 0.4pt + hue.glow.mix(hue.frame, space: rgb)))
  })
  (row,)
}

// Boxes to tick sit at the foot of the panel, whatever is above them.
#let panel(entries, height, hue: hue) = part(height, {
  let cuts = (0pt, 0pt, 3pt, 3pt)
  let (ticks, rest) = (true, false).map(wanted => entries.filter(it => it.ticks == wanted))
  place(plate(wide, height, cuts, fill: hue.paper, stroke: hue.outline))
  let spare = height - depth(entries)
  if spare > 64pt {
    place(center, dy: depth(rest) + spare / 2 - 26pt, drawing(hue.watermark, width: 52pt))
  }
  at(4pt, 0.5pt, stack(..rest.map(it => it.body)))
  if ticks != () {
    let deep = depth(ticks) + padding
    at(0pt, height - deep, plate(wide, deep, cuts, fill: hue.tint, stroke: hue.outline))
    at(4pt, height - deep + padding / 2, stack(..ticks.map(it => it.body)))
  }
})

#let footer(line, hue: hue) = {
  let room = wide - 28pt
  let words = wrapped(line, room, least, fill: hue.on-frame)
  part(height-of(words, room) + 0.5pt, at(0pt, 2pt, box(width: room, words)))
}

#let framed(parts, mark: none, radius: 0pt, hue: hue) = blank(hue: hue, radius: radius, {
  at(edge, edge, stack(..parts.map(it => it.body)))
  let y = edge + depth(parts.slice(0, -1)) + 2pt
  place(right, dx: -edge, dy: y, text(weight: 700, fill: hue.glow, [#mark]))
})

// Entries in order, dealt into as many panels as they need. A loose one may fill an earlier gap,
// but only to save a card.
#let deal(entries, first, later, mingle: false) = {
  let (panels, rooms) = (((),), (first,))
  for entry in entries {
    let open = range(if mingle and entry.loose { 0 } else { panels.len() - 1 }, panels.len())
    let n = open.find(n => entry.height <= rooms.at(n))
    if n == none { (n, panels, rooms) = (panels.len(), (..panels, ()), (..rooms, later)) }
    panels.at(n).push(entry)
    rooms.at(n) -= entry.height
  }
  if mingle or panels.len() < 3 { return panels }
  let mingled = deal(entries, first, later, mingle: true)
  if mingled.len() < panels.len() { mingled } else { panels }
}

// The roomiest fit that needs no more cards than the tightest, and keeps as many weapons and
// boxes on the first. `shared` is the height that the first card's picture and panel divide,
// and `later` is the height of any further panel. With the panels come any of the faction's
// abilities that were left out of them to save a card.
#let panels-for(card, shared, later, hue: hue) = {
  let sheet = card.sheet
  let fixed = track-rows(sheet.tracks, hue: hue) + sheet.mounts.map(weapon.with(hue: hue))
  let vital = fixed.len()
  fixed += sheet.tables.map(chart.with(hue: hue))
  let cost(dealt) = (dealt.len(), -calc.min(dealt.first().filter(it => not it.loose).len(), vital))
  let best-fit(notes) = {
    let (panels, type-size) = (none, none)
    for (size, picture) in fits {
      let entries = fixed + notes.map(note => remark(note, size, hue: hue))
      let dealt = deal(entries, shared - picture, later)
      if panels == none or cost(dealt) < cost(panels) { (panels, type-size) = (dealt, size) }
      if panels.len() == 1 { break }
    }
    (panels, type-size)
  }
  let (panels, type-size) = best-fit(card.notes + card.faction-abilities)
  let left-out = ()
  if panels.len() > 1 and card.faction-abilities != () {
    let bare = best-fit(card.notes)
    if bare.first().len() < panels.len() {
      (panels, type-size) = bare
      left-out = card.faction-abilities
    }
  }
  let spare = if panels.len() == 1 { shared - tall * 0.36 } else { later } - depth(panels.last())
  let bonus = card.faction-notes.map(note => remark(note, type-size, hue: hue))
  if depth(bonus) <= spare { panels.last() += bonus }
  (panels, left-out)
}

// A ship's card, then any that continue it.
#let faces(card, radius: 0pt, hue: hue) = {
  let below = ((card.design, 700), (card.ship-class, 400))
  let price = badge(str(card.points), "pts", hue: hue)
  let head = banner(card.title, below, price, count: card.stars, hue: hue)
  let stats = stat-rows(card.sheet.stats, card.sheet.stats.len() > 5, hue: hue)
  let (sequel, foot) = (sequel-banner(card.title, hue: hue), footer(card.footer, hue: hue))
  let (shared, later) = ((head, ..stats), (sequel,)).map(parts => {
    tall - 2 * edge - foot.height - depth(parts)
  })
  let (panels, left-out) = panels-for(card, shared - 2 * padding, later - 2 * padding, hue: hue)
  panels.enumerate(start: 1).map(((n, entries)) => {
    let parts = if n > 1 { (sequel, panel(entries, later, hue: hue)) } else {
      let picture = calc.min(shared - depth(entries) - 2 * padding, tall * 0.52)
      let view = window(card.art, card.rank, picture, notes: left-out, hue: hue)
      (head, view, ..stats, panel(entries, shared - picture, hue: hue))
    }
    let marks = (
      if card.number > 0 { "#" + str(card.number) },
      if panels.len() > 1 { str(n) + "/" + str(panels.len()) },
    )
    let mark = marks.filter(it => it != none).join(" · ")
    framed((..parts, foot), mark: mark, radius: radius, hue: hue)
  })
}

// A faction's traits on cards of their own, since a crowded ship's card only names them.
#let faction-faces(name, game, notes, hue: hue) = {
  if notes == () { return () }
  let head = banner(name, (("Faction rules", 400),), none, hue: hue)
  let foot = footer(game, hue: hue)
  let room = tall - 2 * edge - depth((head, foot))
  let entries = notes.map(note => remark(note, 8.5pt, hue: hue))
  let panels = deal(entries, room - 2 * padding, room - 2 * padding)
  panels.map(entries => framed((head, panel(entries, room, hue: hue), foot), hue: hue))
}
