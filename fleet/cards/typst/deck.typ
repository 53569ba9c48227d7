// A deck for a virtual tabletop: its back, and then each face, on a page of its own.

#import "parts.typ": data, typeset
#import "card.typ": card-height, card-width, faces
#import "sheets.typ": back

#set page(width: card-width, height: card-height, margin: 0pt)
#show: typeset

#context (back(data.name, data.game), ..data.cards.map(faces).flatten()).map(place).join(pagebreak())
