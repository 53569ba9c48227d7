// Movement sticks at true scale, and a ruler to prove that the printer kept it.

#import "parts.typ": *
#import "papers.typ": masthead, section

#let breadth = 0.62in

#let ruler(unit, count, parts, name) = box(width: count * unit, height: 24pt, {
  at(0pt, 0pt, line(length: count * unit, stroke: 0.5pt))
  for n in range(count * parts + 1) {
    let step = calc.rem(n, parts)
    let depth = if step == 0 { 11pt } else if 2 * step == parts { 7pt } else { 4pt }
    at(n * unit / parts, 0pt, line(angle: 90deg, length: depth, stroke: 0.4pt))
  }
  for n in range(count + 1) {
    at(n * unit - 15pt, 13pt, box(width: 30pt, align(center, if n == count [#n #name] else [#n])))
  }
})

// The turn allowed at one end, as a fan whose point is on that end. The ship flies to the right.
#let fan(degrees) = if degrees > 0 {
  let reach = breadth / 2 - 2pt
  let spread = calc.min(degrees, 90)
  let ray(angle) = (reach * calc.cos(angle * 1deg), reach * calc.sin(angle * 1deg))
  let rim = range(-8, 9).map(n => ray(spread * n / 8))
  place(polygon(fill: hue.accent, stroke: 0.5pt + ink, (0pt, 0pt), ..rim))
  place(line(end: (reach, 0pt), stroke: 0.3pt + hue.on-accent))
}

#let turn(degrees) = if degrees >= 180 { "any" } else if degrees > 0 { str(degrees) + "°" }

#let stick(entry) = {
  let length = entry.inches * 1in
  box(width: length, height: breadth, fill: hue.tint, stroke: 0.5pt + ink, {
    at(0pt, 0pt, rect(width: length, height: 3pt, fill: hue.band))
    at(0pt, breadth - 3pt, rect(width: length, height: 3pt, fill: hue.band))
    at(0pt, breadth / 2, fan(entry.turn_start))
    at(length, breadth / 2, scale(x: -100%, origin: top + left, fan(entry.turn_end)))
    place(left + horizon, dx: 23pt, text(weight: 700, [#turn(entry.turn_start)]))
    place(right + horizon, dx: -23pt, text(weight: 700, [#turn(entry.turn_end)]))
    place(center + horizon, block(width: length - 92pt, {
      block(caps(entry.name + " →", size: 10pt, weight: 800, fill: hue.strong))
      text(6.5pt, entry.text)
    }))
  })
}

#let sticks(entries) = {
  set text(8pt)
  masthead("Movement sticks")
  section("Check your printer")
  block(below: 8pt)[
    Lay a ruler on these. If they do not match it, print again at 100% or “actual size”.
  ]
  pad(left: 10pt, stack(spacing: 6pt, ruler(1in, 6, 8, "in"), ruler(1cm, 15, 10, "cm")))
  section("Cut along the outlines")
  block(below: 8pt)[Fly along the arrow. The fan at an end shows how far the ship may turn there.]
  grid(
    columns: 2, column-gutter: 18pt, row-gutter: 12pt,
    ..entries.map(entry => (stick(entry),) * entry.copies).flatten(),
  )
}
