from django.urls import path

from fleet.editing import delete_view
from fleet.lists import builder, views
from fleet.lists.models import Fleet

app_name = "lists"
urlpatterns = [
    path("", views.fleet_list, name="list"),
    path("new/<rules:rules>/", views.new, name="new"),
    path("fight/<rules:rules>/", views.fight, name="fight"),
    path("<id:pk>/", views.detail, name="detail"),
    path("<id:pk>/edit/", views.edit, name="edit"),
    path("<id:pk>/delete/", delete_view(Fleet, "lists:list"), name="delete"),
    path("<id:pk>/ships/", builder.add, name="add_ship"),
    path("<id:pk>/ships/<id:ship_id>/", builder.arrange, name="arrange_ship"),
    path("<id:pk>/ships/<id:ship_id>/bill/", views.bill, name="bill"),
    path("<id:pk>/ships/<id:ship_id>/pilots/", builder.find_pilot, name="find_pilot"),
    path("<id:pk>/ships/<id:ship_id>/seat/", builder.seat, name="seat"),
]
