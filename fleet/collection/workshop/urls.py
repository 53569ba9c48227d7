from django.urls import path

from fleet.collection.workshop import arranging, cards, grid, own_traits, publishing, views

app_name = "workshop"
urlpatterns = [
    path("<id:pk>/arrange/", arranging.arrange, name="arrange"),
    path("<id:pk>/card/", cards.card, name="card"),
    path("<id:pk>/editions/", publishing.publish, name="publish"),
    path("<id:pk>/figures/<id:design_id>/", grid.set_figure, name="figure"),
    path("<id:pk>/fleets/", publishing.try_draft, name="try_draft"),
    path("<id:pk>/save/<slug:key>/", views.edit, name="edit"),
    # A form with a picture comes here instead, where the limits on size and rate differ.
    path("<id:pk>/upload/<slug:key>/", views.edit, name="upload"),
    path("<id:pk>/traits/", own_traits.add_trait, name="add_trait"),
    path("<id:pk>/traits/preview/", own_traits.preview_trait, name="preview_trait"),
    path("<id:pk>/<slug:part>/", views.page, name="part"),
]
