// One ship's card as an image, with rounded corners.

#import "parts.typ": data, typeset
#import "card.typ": faces

#set page(width: auto, height: auto, margin: 0pt, fill: none)
#show: typeset

#context {
  let cards = faces(data.card, radius: 8pt)
  if data.apart { cards.join(pagebreak()) } else { stack(dir: ltr, spacing: 8pt, ..cards) }
}
