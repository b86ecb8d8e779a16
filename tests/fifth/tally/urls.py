from django.urls import path

from apps.kit import button_view
from tests.fifth.tally.app import Mark

urlpatterns = [path("mark/", button_view(Mark, "Make a mark", then="story"), name="mark")]
