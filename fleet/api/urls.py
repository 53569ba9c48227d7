from django.urls import path
from drf_spectacular.views import SpectacularAPIView

from fleet.api import campaigns, cards, lab

app_name = "api"
urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    *campaigns.urlpatterns,
    *cards.urlpatterns,
    *lab.urlpatterns,
]
