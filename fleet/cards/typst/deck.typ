// A deck for a virtual tabletop: its back, its ships and its faction's rules, a page for each.

#import "parts.typ": data, typeset
#import "card.typ": card-height, card-width, faces, faction-faces
#import "sheets.typ": back

#set page(width: card-width, height: card-height, margin: 0pt)
#show: typeset

#context {
  let rules = faction-faces(data.faction, data.game, data.faction-traits)
  let cards = (back(data.name, data.game), ..data.cards.map(faces).flatten(), ..rules)
  cards.map(place).join(pagebreak())
}
