from django.urls import path

from fleet.manual import views

app_name = "manual"
urlpatterns = [
    path("", views.contents, name="contents"),
    path("<slug:slug>/", views.page, name="page"),
]
