// A fleet's PDF: roster, reference, cards, and the sticks and deck of a game that has them.

#import "parts.typ": data, typeset
#import "card.typ": faces
#import "papers.typ": margin, reference, roster
#import "sheets.typ": back, deck-card, paper-height, paper-width, sheets
#import "sticks.typ": sticks

#set document(title: data.name, date: none)
#set page(width: paper-width, height: paper-height, margin: margin)
#show: typeset

// On both sides of the paper, whatever is cut out must have a sheet to itself.
#let fresh-sheet = pagebreak(weak: true, to: if data.backs { "odd" })
#let extras = data.extras

#if extras != none {
  context roster(extras)
  pagebreak()
  context reference(extras)
  fresh-sheet
}
#context sheets(
  data.cards.map(faces).flatten(),
  back(if data.faction == "" { data.name } else { data.faction }, data.game),
)
#if extras != none {
  if extras.sticks != () {
    fresh-sheet
    context sticks(extras.sticks)
  }
  if extras.deck != () {
    fresh-sheet
    context sheets(
      extras.deck.map(card => (deck-card(card),) * card.copies).flatten(),
      back("Combat card", data.game),
    )
  }
}
