// What a player wrote in Markdown, from the blocks that `battles/lore.py` makes of it.

#import "parts.typ": *

#let words(passage, width, size) = passage.lines.map(spans => spans.map(span => {
  let weight = if span.bold { (weight: 700) } else { (:) }
  let slanted = span.italic != passage.quoted
  wrapped(span.text, width, size, style: if slanted { "italic" } else { "normal" }, ..weight)
}).join()).join(linebreak())

// `mark` is given the title of each heading of the first level.
#let lore(passages, width, size, mark: title => none) = for passage in passages {
  set par(leading: size * 0.33)
  if passage.lines == () {
    block(width: width, above: size, below: size, align(center, line(length: 60pt, stroke: hairline)))
  } else if passage.heading > 0 {
    let large = size * if passage.heading == 1 { 1.35 } else { 1.1 }
    block(above: size, below: size * 0.4, sticky: true, {
      if passage.heading == 1 { mark(passage.lines.flatten().map(span => span.text).join()) }
      text(weight: 800, fill: hue.strong, words(passage, width, large))
    })
  } else {
    let indent = (calc.min(passage.indent, 4) + int(passage.quoted)) * size * 1.5
    let rule = if passage.quoted { (left: 1.5pt + hue.strong) }
    block(above: size * 0.4, below: size * if passage.indent > 0 { 0.4 } else { 0.6 }, stroke: rule, inset: (left: indent), {
      place(dx: -44pt, box(width: 40pt, align(right, text(size, passage.marker))))
      words(passage, width - indent, size)
    })
  }
}
