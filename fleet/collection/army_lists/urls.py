from django.urls import path

from fleet.collection.army_lists import views

app_name = "army_lists"
urlpatterns = [
    path("<id:pk>/", views.write, name="write"),
    path("<id:pk>/arrange/", views.arrange, name="arrange"),
    path("<id:pk>/ships/<id:design_id>/", views.terms, name="terms"),
    path("<id:pk>/ace/", views.ace, name="ace"),
    path("<id:pk>/weapon/", views.weapon, name="weapon"),
    path("<id:pk>/weapon/fit/", views.fit_weapon, name="fit_weapon"),
    path("<id:pk>/publish/", views.publish, name="publish"),
    path("editions/<id:pk>/", views.edition_page, name="edition"),
    path("editions/<id:pk>/copy/", views.copy, name="copy"),
    path("options/<slug:kind>/<id:pk>/<id:design_id>/", views.options, name="options"),
    path("aces/<slug:kind>/<id:pk>/", views.ace_prices, name="ace_prices"),
    path("cards/<slug:kind>/<id:pk>/<id:design_id>/", views.card, name="card"),
]
