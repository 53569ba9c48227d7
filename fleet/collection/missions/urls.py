from django.urls import path

from fleet.collection.missions import views

app_name = "missions"
urlpatterns = [path("<id:pk>/", views.detail, name="detail")]
