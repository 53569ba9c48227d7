from django.urls import path

from fleet.accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.home, name="home"),
    path("tokens/<id:pk>/revoke/", views.revoke_token, name="revoke_token"),
    path("delete/", views.delete, name="delete"),
    # These two stand in front of allauth's, which take a mail server for granted.
    path("email/", views.email, name="email"),
    path("password/reset/", views.reset_password, name="reset_password"),
]
