from django.urls import path

from apps.kit import move_view
from tests.fifth.tug.forms import PullForm

urlpatterns = [path("pull/", move_view(PullForm, then="story", tab="pull"), name="pull")]
