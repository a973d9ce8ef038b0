from django.urls import path

from operations import views

urlpatterns = [
    path("readyz", views.readiness),
    path("metrics", views.metrics),
]
