from django.urls import URLPattern

app_name = "factions"
urlpatterns: list[URLPattern] = []
