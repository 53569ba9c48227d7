// The one layout of a ship's card. It is drawn 180 pt wide; tarot is the same, enlarged and taller.

#import "parts.typ": *
#import "entries.typ": chart, inner, remark, track-rows, weapon

#let (card-width, card-height) = (poker: (2.5in, 3.5in), tarot: (2.75in, 4.75in)).at(data.size)
#let zoom = card-width / 180pt
#let tall = card-height / zoom
#let edge = 7pt
#let wide = 180pt - 2 * edge
#let stats-height = 20pt
#let padding = 2pt
#let qr-side = 42pt

// From roomy to tight: the size of trait text, and the least height of the picture.
#let fits = ((7.5pt, 72pt), (6.5pt, 50pt), (least, if livery.qr == none { 30pt } else { qr-side }))

#let blank(body, radius: 0pt) = box(
  width: card-width, height: card-height, fill: hue.frame, radius: radius,
  stroke: if lean { 0.25pt + luma(170) },
  at(0pt, 0pt, scale(zoom * 100%, origin: top + left, box(width: 180pt, height: tall, body))),
)

#let badge(figure, label) = box(width: 27pt, height: 25pt, {
  at(0pt, 0pt, plate(27pt, 25pt, (0pt, 6pt, 0pt, 0pt), fill: hue.accent, stroke: outline))
  set text(fill: hue.on-accent)
  place(center + top, dy: 3pt, text(if figure.len() > 3 { 9.5pt } else { 13pt }, weight: 800, figure))
  place(center + bottom, dy: -2.5pt, caps(label))
})

#let banner(name, below, corner, count: 0) = {
  let room = wide - 58pt
  let size = size-for(name, room - count * 7.5pt - 3pt, (13pt, 11pt, 9.5pt, 8pt))
  let words = block(width: room, inset: (y: 2pt), {
    set text(fill: hue.on-band)
    block({
      text(size, weight: 800, wrapped(name, room))
      if count > 0 { text(size, " ") + stars(count, 7pt, hue.stars) }
    })
    text(6.5pt, below.filter(((words, _)) => words != "").map(((words, weight)) => {
      text(weight: weight, wrapped(words, room))
    }).join(" · "))
  })
  let height = calc.max(25pt, height-of(words, room))
  (height: height, body: box(width: wide, height: height, {
    at(0pt, 0pt, plate(wide, height, (6pt, 6pt, 0pt, 0pt), fill: hue.band, stroke: outline))
    place(left + horizon, dx: 4pt, roundel(19pt))
    place(left + horizon, dx: 27pt, words)
    place(right + top, corner)
  }))
}

#let window(card, height) = box(width: wide, height: height, stroke: outline, {
  at(0pt, 0pt, space(wide, height))
  let free = if livery.qr == none { wide } else { wide - qr-side }
  let shape = card.art.shape
  // A photograph fills the window if that costs it little. Anything else is shown whole.
  let fills = shape != none and calc.max(shape * height / wide, wide / height / shape) < 1.6
  if fills { at(0pt, 0pt, drawing(card.art.drawing, width: wide, height: height, fit: "cover")) } else {
    let across = if height + 2 * qr-side < wide { wide } else { free }
    at(0pt, 0pt, drawing(card.art.drawing, width: across, height: height, fit: "contain"))
  }
  if card.rank != "" {
    at(0pt, 0pt, box(
      fill: hue.frame, stroke: outline, inset: (x: 4pt, y: 2pt), radius: (bottom-right: 4pt),
      caps(card.rank, fill: hue.glow),
    ))
  }
  if livery.qr != none { place(right + bottom, qr-code(qr-side)) }
})

// One row of figures, or more if they would touch.
#let stat-strip(stats) = {
  let cells = stats.map(stat => {
    let size = if stat.value.clusters().len() > 5 { 6.5pt } else if stats.len() > 5 { 9.5pt } else { 12pt }
    let label = if stats.len() > 5 { text.with(weight: 500) } else { caps }
    (text(size, weight: 800, fill: hue.on-frame, stat.value), label(stat.label, fill: hue.glow))
  })
  let widths = cells.map(cell => calc.max(..cell.map(part => measure(part).width)))
  let spare = (wide - widths.sum()) / stats.len()
  if spare < 2pt { return stats.chunks(calc.ceil(stats.len() / 2)).map(stat-strip).sum() }
  let even = calc.max(..widths) + 3pt < wide / stats.len()
  let row = grid(
    columns: widths.map(width => if even { wide / stats.len() } else { width + spare }),
    rows: (12.5pt, stats-height - 12.5pt), align: (_, y) => center + if y == 0 { horizon } else { top },
    stroke: (x, _) => if x > 0 { (left: 0.4pt + hue.glow.mix(hue.frame, space: rgb)) },
    ..cells.map(cell => move(dy: 0.6pt, cell.first())), ..cells.map(array.last),
  )
  (row,)
}

#let panel(entries, height) = box(width: wide, height: height, {
  let cuts = (0pt, 0pt, 3pt, 3pt)
  let (ticks, rest) = (true, false).map(wanted => entries.filter(entry => entry.ticks == wanted))
  at(0pt, 0pt, plate(wide, height, cuts, fill: hue.paper, stroke: outline))
  at(4pt, 0.5pt, stack(..rest.map(entry => entry.body)))
  if ticks != () {
    let depth = ticks.map(entry => entry.height).sum() + padding
    at(0pt, height - depth, plate(wide, depth, cuts, fill: hue.tint, stroke: outline))
    at(4pt, height - depth + padding / 2, stack(..ticks.map(entry => entry.body)))
  }
})

#let footer(words, mark) = block(width: wide, inset: (top: 2pt), {
  set text(fill: hue.on-frame)
  grid(
    columns: (1fr, 28pt), wrapped(words, wide - 28pt),
    align(right, text(weight: 700, fill: hue.glow, mark)),
  )
})

// Entries in order, dealt into as many panels as they need.
#let deal(entries, first, later) = {
  let (panels, room) = (((),), first)
  for entry in entries {
    if entry.height > room {
      panels.push(())
      room = later
    }
    panels.last().push(entry)
    room -= entry.height
  }
  panels
}

// A ship's card, then any that continue it. Call this in a context.
#let faces(card, radius: 0pt) = {
  let sized(body, ticks: false) = (body: body, ticks: ticks, height: height-of(body, inner))
  let fixed = (
    track-rows(card.sheet.tracks).map(sized.with(ticks: true))
      + card.sheet.mounts.map(mount => sized(weapon(mount)))
      + card.sheet.tables.map(table => sized(chart(table)))
  )
  let head = banner(
    card.title, ((card.design, 700), (card.ship-class, 400)), badge(str(card.points), "pts"),
    count: card.stars,
  )
  let foot = height-of(footer(card.footer, ""), wide)
  let usable = tall - 2 * edge - foot + 1.5pt
  let strips = stat-strip(card.sheet.stats)
  let shared = usable - head.height - strips.len() * stats-height
  let sequel(n) = banner(card.title, (("Continued", 400),), badge(str(n), "card"))
  let slack = 2 * padding + 1pt

  let panels = none
  for (size, picture) in fits {
    let entries = fixed + card.notes.map(entry => sized(remark(entry, size)))
    let dealt = deal(entries, shared - picture - slack, usable - head.height - slack)
    if panels == none or dealt.len() < panels.len() { panels = dealt }
    if panels.len() == 1 { break }
  }

  panels.enumerate(start: 1).map(((n, entries)) => {
    let mark = (
      if card.number > 0 { "#" + str(card.number) },
      if panels.len() > 1 { str(n) + "/" + str(panels.len()) },
    ).filter(part => part != none).join(" · ")
    let parts = if n == 1 {
      let needed = entries.map(entry => entry.height).sum(default: 0pt) + slack
      let picture = calc.min(shared - needed, tall * 0.5)
      (head.body, window(card, picture), ..strips, panel(entries, shared - picture))
    } else {
      let top = sequel(n)
      (top.body, panel(entries, usable - top.height))
    }
    blank(radius: radius, at(edge, edge, stack(..parts, footer(card.footer, mark))))
  })
}
