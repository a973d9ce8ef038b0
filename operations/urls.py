from django.urls import path

from operations import views

urlpatterns = [
    path("healthz", views.health),
    path("readyz", views.readiness),
    path("metrics", views.metrics),
]
