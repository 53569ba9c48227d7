// A game's rulebook in order of play, and then its print-and-play kit.

#import "parts.typ": *
#import "papers.typ": across, margin, masthead, rule
#import "sheets.typ": paper-height, paper-width
#import "kit.typ": kit

#set document(title: data.name + " rulebook", date: none)
#set page(width: paper-width, height: paper-height, margin: margin)
#show: typeset

#let small = 8.5pt
#let lead(words) = text(weight: 700, words)
#let gap(body, below: 5pt) = block(below: below, breakable: false, body)
#let beside(left, right) = grid(columns: (1fr, 1fr), column-gutter: 18pt, left, right)

// Entries in two columns of about the same length.
#let two-columns(entries) = context {
  let heights = entries.map(body => height-of(body, (across - 18pt) / 2) + 5pt)
  let split = range(entries.len() + 1).sorted(key: n => {
    calc.max(heights.slice(0, n).sum(default: 0pt) - 1pt, heights.slice(n).sum(default: 0pt))
  }).first()
  beside(entries.slice(0, split).map(gap).join(), entries.slice(split).map(gap).join())
}

#let picture(it, width: 86%) = gap(below: 8pt, {
  block(width: 100%, below: 3pt, align(center, image(bytes(it.svg), format: "svg", width: width)))
  text(small, fill: muted, lead(it.title + ". ") + it.caption)
})

#let chart(it) = gap(below: 8pt, {
  set text(small)
  block(below: 3pt, lead(it.title))
  table(
    columns: (auto,) * (it.head.len() - 1) + (1fr,), inset: (x: 4pt, y: 2pt),
    stroke: (_, _) => (bottom: hairline), fill: (_, y) => if y == 0 { hue.tint },
    ..it.head.map(lead), ..it.rows.flatten(),
  )
})

#let numbered(items) = enum(spacing: 5pt, tight: false, numbering: n => lead[#n.], ..items)

#let chapter(it) = {
  block(breakable: false, above: 16pt, sticky: it.steps == (), {
    heading(it.title)
    let steps = numbered(it.steps.map(((name, words)) => lead(name + ". ") + words))
    let aids = it.pictures.map(picture).join() + it.charts.map(chart).join()
    if it.steps == () { aids } else if aids == none { steps } else { beside(steps, aids) }
  })
  let parted = if it.steps != () { (inset: (top: 6pt), stroke: (top: hairline)) } else { (:) }
  let rules = it.rules.map(entry => text(small, rule((..entry, house: entry.id in data.house-rules))))
  block(above: 8pt, width: 100%, breakable: false, ..parted, two-columns(rules))
}

// On one page, if one will hold it.
#let together(body) = context block(
  above: 16pt, breakable: height-of(body, across) > paper-height - 2 * margin, body,
)

#let worked(example) = {
  heading[A worked round]
  gap(example.intro)
  beside(
    picture(example.map, width: 100%) + example.actors.map(actor => gap(text(small, {
      lead(actor.name + ". ") + actor.profile + " " + text(fill: muted, actor.traits)
    }))).join(),
    example.moments.map(moment => gap(below: 4pt, grid(
      columns: (24pt, 1fr), text(small, weight: 700, fill: hue.strong, moment.rule), {
        let dice = if moment.dice != () { "Dice: " + moment.dice.map(str).join(", ") + ". " }
        text(9pt, moment.text) + " " + text(small, fill: muted, dice + moment.working)
      },
    ))).join(),
  )
}

#let scenario(it) = gap(below: 10pt, beside(
  {
    heading(level: 2, it.name)
    it.paragraphs.map(gap).join()
    if it.places != none { chart(it.places) }
    for (name, words) in it.options { gap(text(small, fill: muted, lead(name + ". ") + words)) }
  },
  picture(it.map),
))

#let priced(note) = text(small, lead(note.name) + text(fill: muted, " (" + note.price + "). ") + note.text)

#{
  set text(10pt)
  set par(leading: 3pt)
  set page(footer: context align(center, text(8pt, fill: muted, {
    data.game + " · " + counter(page).display()
  })))
  show heading.where(level: 1): it => block(
    width: 100%, above: 16pt, below: 7pt, inset: (bottom: 3pt), sticky: true,
    stroke: (bottom: 1pt + hue.strong), caps(it.body, size: 13pt, fill: hue.strong),
  )
  show heading.where(level: 2): it => block(below: 5pt, text(12pt, weight: 800, it.body))

  context masthead("Rulebook")
  gap(text(12pt, data.tagline))
  gap(below: 10pt, text(small, fill: muted, data.credit))
  beside(
    {
      gap(lead("You need: ") + data.needs)
      gap(lead("Each round:"))
      gap(numbered(data.round))
      gap(lead("To win: ") + data.victory)
    },
    {
      show std.outline.entry: set block(above: 3pt)
      std.outline(title: none, depth: 1)
    },
  )
  data.sections.map(chapter).join()
  together(worked(data.example))
  heading[Missions]
  data.scenarios.map(scenario).join()
  if data.matchups != () {
    heading[Ready-made battles]
    two-columns(data.matchups.map(((name, words)) => text(small, lead(name + ". ") + words)))
  }
  chapter(data.building)
  for (title, notes) in data.traits {
    heading(title)
    two-columns(notes.map(priced))
  }
  heading[Your own traits]
  for (name, words) in data.own_traits { gap(text(small, lead(name + ". ") + words)) }
  heading[Points]
  for line in (..data.formula, data.limits) { gap(text(small, line)) }
}
#pagebreak()
#kit(data.kit)
