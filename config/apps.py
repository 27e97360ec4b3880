from rest_framework_api_key.apps import RestFrameworkApiKeyConfig


class APIKeysConfig(RestFrameworkApiKeyConfig):
    verbose_name = "API"

    def ready(self) -> None:
        from config.api_keys import replace_admin

        replace_admin()
