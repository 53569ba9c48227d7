// Cards laid out on paper: edge to edge, with cut marks, and with backs that line up.

#import "parts.typ": *
#import "card.typ": *

#let (paper-width, paper-height) = (a4: (210mm, 297mm), letter: (8.5in, 11in)).at(data.paper)
#let unprintable = 6mm
#let columns = calc.floor((paper-width - 2 * unprintable) / card-width)
#let rows = calc.floor((paper-height - 2 * unprintable) / card-height)
// The grid is centred, so it falls in the same place on both sides of the paper.
#let (x0, y0) = ((paper-width - columns * card-width) / 2, (paper-height - rows * card-height) / 2)
#let bleed = 1.5mm

#let spot(n, mirrored: false) = {
  let (row, column) = (calc.quo(n, columns), calc.rem(n, columns))
  (x0 + if mirrored { columns - 1 - column } else { column } * card-width, y0 + row * card-height)
}

#let cut-marks(count) = {
  let (across, down) = (calc.min(count, columns), calc.ceil(count / columns))
  let xs = range(across + 1).map(n => x0 + n * card-width)
  let ys = range(down + 1).map(n => y0 + n * card-height)
  place(shapes(stroke: 0.3pt, {
    for x in xs { for y in (y0 - 5mm, ys.last() + 0.5mm) { (((x, y), (x, y + 4.5mm)),) } }
    for y in ys { for x in (x0 - 5mm, xs.last() + 0.5mm) { (((x, y), (x + 4.5mm, y)),) } }
  }))
  // The first cuts take the margins away, so each corner has a mark of its own.
  let dots = for x in xs { for y in ys { (corners(x - 0.6pt, y - 0.6pt, 1.2pt, 1.2pt),) } }
  place(shapes(dots, fill: luma(190)))
}

#let back(title, below) = blank({
  at(edge, edge, box(width: wide, height: tall - 2 * edge, space(wide, tall - 2 * edge)))
  let border = plate(wide - 8pt, tall - 2 * edge - 8pt, (8pt,) * 4, stroke: 0.7pt + hue.glow)
  at(edge + 4pt, edge + 4pt, border)
  place(center + horizon, roundel(68pt))
  let room = wide - 24pt
  let size = size-for(title, room * 0.8, (15pt, 12pt, 9pt), lines: 2)
  place(center + top, dy: 22pt, block(width: room, height: tall / 2 - 60pt, align(horizon, {
    wrapped(title, room, size, weight: 800, fill: hue.on-frame)
  })))
  place(center + bottom, dy: -22pt, caps(below, size: 8pt, tracking: 0.25em, fill: hue.on-frame))
})

#let deck-card(card) = {
  let head = banner(card.name, (("Combat card", 400),), badge(str(card.copies), "in all"))
  let (picture, foot) = (window(card.art, "", tall * 0.45, coded: false), footer(data.game))
  let rest = tall - 2 * edge - depth((head, picture, foot))
  let words = part(rest, {
    place(plate(wide, rest, (0pt, 0pt, 3pt, 3pt), fill: hue.paper, stroke: outline))
    let sentences = card.text.replace(". ", ".\n")
    place(center + horizon, block(width: wide - 16pt, par(leading: 4pt, text(10pt, sentences))))
  })
  framed((head, picture, words, foot))
}

#let sheets(fronts, reverse) = for batch in fronts.chunks(columns * rows) {
  page(margin: 0pt, {
    for (n, front) in batch.enumerate() { at(..spot(n), front) }
    cut-marks(batch.len())
  })
  if data.backs {
    // Backs overrun their cards, so a printer's slight drift leaves no white edge.
    let spots = range(batch.len()).map(spot.with(mirrored: true))
    let overrun = rect(
      width: card-width + 2 * bleed, height: card-height + 2 * bleed, fill: hue.frame,
    )
    page(margin: 0pt, {
      for (x, y) in spots { at(x - bleed, y - bleed, overrun) }
      for (x, y) in spots { at(x, y, reverse) }
    })
  }
}
