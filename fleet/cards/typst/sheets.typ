// Cards laid out on paper: edge to edge, with cut marks, and with backs that line up.

#import "parts.typ": *
#import "card.typ": badge, banner, blank, card-height, card-width, edge, footer, tall, wide

#let (paper-width, paper-height) = (a4: (210mm, 297mm), letter: (8.5in, 11in)).at(data.paper)
#let unprintable = 6mm
#let columns = calc.floor((paper-width - 2 * unprintable) / card-width)
#let rows = calc.floor((paper-height - 2 * unprintable) / card-height)
// The grid is centred, so it falls in the same place on both sides of the paper.
#let (x0, y0) = ((paper-width - columns * card-width) / 2, (paper-height - rows * card-height) / 2)
#let bleed = 1.5mm

#let corner(place, mirrored: false) = {
  let (row, column) = (calc.div-euclid(place, columns), calc.rem(place, columns))
  (x0 + if mirrored { columns - 1 - column } else { column } * card-width, y0 + row * card-height)
}

#let cut-marks(count) = {
  let (across, down) = (calc.min(count, columns), calc.ceil(count / columns))
  let xs = range(across + 1).map(n => x0 + n * card-width)
  let ys = range(down + 1).map(n => y0 + n * card-height)
  let mark(x, y, angle, length) = at(x, y, line(angle: angle, length: length, stroke: 0.3pt))
  for x in xs { for y in (y0 - 5mm, ys.last() + 0.5mm) { mark(x, y, 90deg, 4.5mm) } }
  for y in ys { for x in (x0 - 5mm, xs.last() + 0.5mm) { mark(x, y, 0deg, 4.5mm) } }
  // The first cuts take the margins away, so each corner has a mark of its own.
  for x in xs { for y in ys { at(x - 0.7pt, y - 0.7pt, circle(radius: 0.7pt, fill: luma(190))) } }
}

#let back(title, below) = blank({
  at(edge, edge, box(width: wide, height: tall - 2 * edge, space(wide, tall - 2 * edge)))
  let cuts = (8pt,) * 4
  at(edge + 4pt, edge + 4pt, plate(wide - 8pt, tall - 2 * edge - 8pt, cuts, stroke: 0.7pt + hue.glow))
  place(center + horizon, roundel(68pt))
  let room = wide - 24pt
  let size = size-for(title, room * 0.8, (15pt, 12pt, 9pt), lines: 2)
  place(center + top, dy: 22pt, block(width: room, height: tall / 2 - 60pt, align(horizon, {
    text(size, weight: 800, fill: hue.on-frame, wrapped(title, room))
  })))
  place(center + bottom, dy: -22pt, caps(below, size: 8pt, tracking: 0.25em, fill: hue.on-frame))
})

#let deck-card(card) = {
  let head = banner(card.name, (("Combat card", 400),), badge(str(card.copies), "in all"))
  let (picture, rest) = (tall * 0.4, tall * 0.6 - 2 * edge - head.height - 7pt)
  blank(at(edge, edge, stack(
    head.body,
    box(width: wide, height: picture, stroke: outline, {
      at(0pt, 0pt, space(wide, picture))
      place(center + horizon, roundel(58pt))
    }),
    box(width: wide, height: rest, {
      at(0pt, 0pt, plate(wide, rest, (0pt, 0pt, 3pt, 3pt), fill: hue.paper, stroke: outline))
      place(center + horizon, block(width: wide - 20pt, text(10pt, card.text)))
    }),
    footer(data.game, ""),
  )))
}

#let sheets(fronts, reverse) = for batch in fronts.chunks(columns * rows) {
  page(margin: 0pt, {
    for (n, front) in batch.enumerate() { at(..corner(n), front) }
    cut-marks(batch.len())
  })
  if data.backs {
    // Backs overrun their cards, so a printer's slight drift leaves no white edge.
    let corners = range(batch.len()).map(corner.with(mirrored: true))
    let overrun = rect(width: card-width + 2 * bleed, height: card-height + 2 * bleed, fill: hue.frame)
    page(margin: 0pt, {
      for (x, y) in corners { at(x - bleed, y - bleed, overrun) }
      for (x, y) in corners { at(x, y, reverse) }
    })
  }
}
