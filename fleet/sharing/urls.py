from django.urls import path

from fleet.sharing import views

app_name = "sharing"
urlpatterns = [
    path("hangar/", views.hangar, name="hangar"),
    path("hangar/<slug:name>/", views.hangar, name="bay"),
    path("share/<slug:kind>/<id:pk>/", views.share, name="share"),
    path("copy/<slug:kind>/<id:pk>/", views.copy, name="copy"),
]
