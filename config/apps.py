from django.contrib.admin.apps import AdminConfig
from rest_framework_api_key.apps import RestFrameworkApiKeyConfig


class APIKeysConfig(RestFrameworkApiKeyConfig):
    verbose_name = "API"

    def ready(self) -> None:
        from config.api_keys import replace_admin

        replace_admin()


class StaffAdminConfig(AdminConfig):
    default_site = "chat.home.site.StaffSite"
