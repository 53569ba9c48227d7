from django.urls import path

from fleet.play.simulated import views

app_name = "simulated"
urlpatterns = [path("<rules:rules>/", views.new, name="new")]
