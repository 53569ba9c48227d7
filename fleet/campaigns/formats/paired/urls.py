from django.urls import path

from fleet.campaigns.formats.paired import views

urlpatterns = [
    path("<id:pk>/rounds/next/", views.preview, name="preview"),
    path("<id:pk>/rounds/<int:number>/undo/", views.undo, name="undo_round"),
    path("<id:pk>/cut/", views.cut, name="cut"),
    path("<id:pk>/cut/undo/", views.undo_cut, name="undo_cut"),
]
