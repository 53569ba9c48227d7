from django.urls import URLPattern, path

from fleet.cards import books, fixture_table, shop, squadrons, table, unfurl, views
from fleet.cards.missions import fixtures as fixture_missions
from fleet.cards.missions import views as missions
from fleet.cards.rulebook import views as rulebooks


def _printing(kind: str) -> list[URLPattern]:
    base, given = f"{kind}s/<id:pk>/", {"kind": kind}
    return [
        path(base, views.print_page, given, name=kind),
        path(f"{base}cards.pdf", views.pdf, given, name=f"{kind}_pdf"),
        *(
            path(
                f"{base}<int:number>.{end}", views.image, {**given, "suffix": end}, f"{kind}_{end}"
            )
            for end in ("png", "svg")
        ),
    ]


app_name = "cards"
urlpatterns = [
    path("", shop.page, name="home"),
    *_printing("fleet"),
    *_printing("design"),
    path("books/<slug:kind>/<id:pk>.pdf", books.pdf, name="book"),
    path("books/<slug:kind>/<id:pk>/deck.zip", books.deck, name="book_deck"),
    path("fleets/<id:pk>/deck.zip", views.deck, name="fleet_deck"),
    path("missions/<id:pk>.pdf", missions.pdf, name="mission_pdf"),
    path("rulebooks/<rules:rules>.pdf", rulebooks.pdf, name="rulebook"),
    path("fleets/<id:pk>/rulebook.pdf", rulebooks.fleet_pdf, name="fleet_rulebook"),
    path("squadrons/<id:pk>/cards.pdf", squadrons.pdf, name="squadron_pdf"),
    path("fixtures/<id:pk>/mission/sheet.pdf", fixture_missions.pdf, name="fixture_mission_pdf"),
    path("fixtures/<id:pk>/<slug:side>.pdf", squadrons.fixture_pdf, name="fixture_pdf"),
    path("table/<id:pk>/", table.page, name="table"),
    path("table/fixtures/<id:pk>/", fixture_table.page, name="fixture_table"),
    path("table/style.css", table.bundle, {"name": "style"}, name="table_style"),
    path("table/script.js", table.bundle, {"name": "script"}, name="table_script"),
    path("table/worker.js", table.bundle, {"name": "worker"}, name="table_worker"),
    path("unfurl/<slug:kind>/<id:pk>.png", unfurl.picture, name="unfurl"),
]
