from importlib import import_module

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "apps.notices"

    def ready(self) -> None:
        import_module("apps.notices.devices")  # for its receivers
