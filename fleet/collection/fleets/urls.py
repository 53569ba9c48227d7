from django.urls import path

from fleet.collection.fleets import builder, views

app_name = "fleets"
urlpatterns = [
    path("", views.fleet_list, name="list"),
    path("new/<rules:rules>/", views.new, name="new"),
    path("<id:pk>/", views.detail, name="detail"),
    path("<id:pk>/edit/", views.edit, name="edit"),
    path("<id:pk>/delete/", views.delete, name="delete"),
    path("<id:pk>/edition/", views.new_edition, name="new_edition"),
    path("<id:pk>/pictures/<id:design_id>/", views.picture, name="picture"),
    path("<id:pk>/offers/", builder.offers, name="offers"),
    path("<id:pk>/offers/<id:design_id>/", builder.offer_card, name="offer_card"),
    path("<id:pk>/ships/<id:ship_id>/fit/", builder.options, name="options"),
    path("<id:pk>/ships/<id:ship_id>/refit/", builder.refit, name="refit"),
    path("<id:pk>/ships/", builder.add, name="add_ship"),
    path("<id:pk>/ships/<id:ship_id>/", builder.arrange, name="arrange_ship"),
    path("<id:pk>/ships/<id:ship_id>/bill/", views.bill, name="bill"),
    path("<id:pk>/ships/<id:ship_id>/pilots/", builder.find_pilot, name="find_pilot"),
    path("<id:pk>/ships/<id:ship_id>/seat/", builder.seat, name="seat"),
]
