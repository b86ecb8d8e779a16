from django.apps import AppConfig, apps


class HostingConfig(AppConfig):
    name = "apps.hosting"

    def ready(self) -> None:
        from apps.hosting.ruleset_check import refuse_if_incomplete
        from apps.turns.rulesets import installed_rulesets

        for app in installed_rulesets():
            refuse_if_incomplete(app)
            apps.get_app_config(app.label).verbose_name = app.verbose_name  # for the admin
