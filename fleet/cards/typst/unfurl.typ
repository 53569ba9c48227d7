// The picture that a link shows in chat: 1200 × 630 at 144 pixels to the inch.

#import "parts.typ": *
#import "card.typ": card-height, card-width, faces

#set page(width: 600pt, height: 315pt, margin: 0pt, fill: hue.frame)
#show: typeset

#let room = 270pt
#let centred(x, y, size, body) = at(x - size / 2, y - size / 2, body)

#at(170pt, 0pt, space(560pt, 315pt))
#at(0pt, 0pt, polygon(fill: hue.band, (0pt, 0pt), (337pt, 0pt), (307pt, 315pt), (0pt, 315pt)))
#at(0pt, 0pt, polygon(fill: hue.frame, (0pt, 0pt), (330pt, 0pt), (300pt, 315pt), (0pt, 315pt)))

#context {
  at(26pt, 26pt, caps(data.eyebrow, size: 12pt, tracking: 0.15em, fill: hue.glow))
  place(left + horizon, dx: 26pt, block(width: room, {
    set text(fill: hue.on-frame)
    let size = size-for(data.title, room * 0.8, (40pt, 30pt, 22pt, 16pt), lines: 2)
    block(below: 10pt, wrapped(data.title, room, size, weight: 800))
    wrapped(data.summary, room, size-for(data.summary, room, (15pt, 11pt), lines: 3))
  }))
  at(26pt, 277pt, caps("Ready Room", size: 12pt, weight: 800, tracking: 0.2em, fill: hue.on-frame))

  for (n, card) in data.cards.enumerate().rev() {
    let swing = (data.cards.len() - 1) / 2 - n
    let face = faces(card, radius: 8pt).first()
    at(
      458pt - card-width / 2 - swing * 26pt, (315pt - card-height) / 2,
      rotate(1deg - swing * 5deg, face),
    )
  }
  if data.rivals != () {
    let (a, b) = data.rivals.map(ship => drawing(ship, width: 160pt))
    centred(405pt, 215pt, 160pt, a)
    centred(518pt, 100pt, 160pt, rotate(180deg, b))
  } else if data.map != none {
    centred(461pt, 157.5pt, 270pt, drawing(data.map, width: 270pt, height: 270pt, fit: "contain"))
  } else if data.cards == () { centred(450pt, 157.5pt, 170pt, roundel(170pt)) }
}
