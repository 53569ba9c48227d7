from django.urls import path

from fleet.collection.army_lists import views

app_name = "army_lists"
urlpatterns = [
    path("<id:pk>/weapon/fit/", views.fit_weapon, name="fit_weapon"),
    path("editions/<id:pk>/", views.edition_page, name="edition"),
    path("editions/<id:pk>/copy/", views.copy, name="copy"),
    path("options/<slug:kind>/<id:pk>/<id:design_id>/", views.options, name="options"),
    path("aces/<slug:kind>/<id:pk>/", views.ace_prices, name="ace_prices"),
    path("cards/<slug:kind>/<id:pk>/<id:design_id>/", views.card, name="card"),
]
