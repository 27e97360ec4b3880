"""Every variable read here is described in docs/configuration.md."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF

from config.keys import stored_key

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates, static files and translations inside this package.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(env.str("PLACARD_DATA_DIR", "") or "data").resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

# Placard

PUBLIC_URL = env.str("PLACARD_URL", "").rstrip("/")
LLM_BASE_URL = env.str("LLM_BASE_URL", "")
LLM_API_KEY = env.str("LLM_API_KEY", "")
LLM_MODEL = env.str("LLM_MODEL", "")
LLM_MAX_TOKENS = env.int("LLM_MAX_TOKENS", 4096)
LLM_IDLE_SECONDS = env.float("LLM_IDLE_SECONDS", 45)
CARD_ACTION_URL_ALLOWLIST = env.list("CARD_ACTION_URL_ALLOWLIST", default=[])
PLACARD_OUTBOUND_ALLOW = env.list("PLACARD_OUTBOUND_ALLOW", default=[])
PUSH_HOSTS = env.list("PLACARD_PUSH_HOSTS", default=[]) or [
    "fcm.googleapis.com",
    "*.notify.windows.com",
    "*.push.apple.com",
    "*.push.services.mozilla.com",
]
CONFIRMATION_MINUTES = env.float("PLACARD_CONFIRMATION_MINUTES", 15)
RETENTION_DAYS = env.int("PLACARD_RETENTION_DAYS", 0)
if not 0 <= RETENTION_DAYS <= 36_500:  # a negative number would expire everything at once
    raise ValueError("PLACARD_RETENTION_DAYS must be from 0, which keeps everything, to 36500.")
OVERPASS_URL = env.str("PLACARD_OVERPASS_URL", "https://overpass-api.de/api/interpreter")
ZALO_API_URL = env.str("PLACARD_ZALO_API_URL", "https://openapi.zalo.me")
ZALO_OAUTH_URL = env.str("PLACARD_ZALO_OAUTH_URL", "https://oauth.zaloapp.com")
META_API_URL = env.str("PLACARD_META_API_URL", "https://graph.facebook.com/v25.0")
MAP_TILES = env.str("PLACARD_MAP_TILES", "https://tile.openstreetmap.org/{z}/{x}/{y}.png")
MAP_CREDIT = env.str("PLACARD_MAP_CREDIT", "© OpenStreetMap contributors")
REDIS_URL = env.str("REDIS_URL", "")
METRICS_TOKEN = env.str("PLACARD_METRICS_TOKEN", "")
PROXY_COUNT = env.int("PLACARD_PROXIES", 0)
SHUTDOWN_SECONDS = env.float("PLACARD_SHUTDOWN_SECONDS", 25)
RATE_LIMITS = env.bool("PLACARD_RATE_LIMITS", True)
LIMITS = {
    name: env.int(f"PLACARD_MAX_{name.upper()}", default)
    for name, default in {
        "message_length": 4000,
        "reply_length": 60_000,
        "waiting_messages": 10,
        "visitor_messages": 20,
        "address_messages": 120,
        "address_conversations": 30,
        "connection_frames": 300,
        "visitor_connections": 10,
        "address_connections": 200,
        "connections": 5000,
    }.items()
}

# Security

DEBUG = env.bool("PLACARD_DEBUG", False)
SECRET_KEY = env.str("SECRET_KEY", "") or stored_key(DATA_DIR / "keys" / "secret_key")
ENCRYPTION_KEYS = (
    env.str("PLACARD_ENCRYPTION_KEYS", "") or stored_key(DATA_DIR / "keys" / "encryption_key")
).split(",")
PUSH_KEY = env.str("PLACARD_PUSH_KEY", "") or stored_key(DATA_DIR / "keys" / "push_key")
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *env.list("ALLOWED_HOSTS", default=[])]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True  # config.https makes the exceptions
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXY_COUNT else None
SECURE_HSTS_SECONDS = 365 * 24 * 3600
SILENCED_SYSTEM_CHECKS = [
    "security.W008",  # config.https redirects, and spares loopback
    *("security.W005", "security.W021"),  # HSTS for a whole domain is its owner's decision
]
_plain_http_tiles = re.findall(r"^http://[^/]+", MAP_TILES.replace("{s}", "*"))
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "base-uri": [NONE],
        "connect-src": [SELF],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        # A catalog's photos may live on any host. The server decides which ones a page names.
        # Leaflet cancels a tile by pointing it at a data: address.
        "img-src": [SELF, "https:", "data:", *_plain_http_tiles],
        "script-src": [SELF],
        "style-src": [SELF],
    }
}
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # the form for an agent's 500 variables has 3,000
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# Application

INSTALLED_APPS = [
    "chat",
    "agents",
    "cards",
    "places",
    "config.apps.StaffAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "csp",
    "django_ace",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "config.apps.APIKeysConfig",
]
MIDDLEWARE = [
    "chat.middleware.RequestLogMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "config.https.HttpsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "chat.middleware.DatabaseOutageMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
            ]
        },
    }
]
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["config.parsers.ShallowJSONParser"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework_api_key.permissions.HasAPIKey"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "config.openapi.KeyAwareSchema",
    "EXCEPTION_HANDLER": "config.views.api_refusal",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Placard",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",  # an agent's design is described in JSON Schema
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None},  # it would send the schema's address away
    "POSTPROCESSING_HOOKS": ["config.openapi.add_event_stream"],
    "APPEND_COMPONENTS": {
        "securitySchemes": {
            "ApiKey": {
                "type": "apiKey",
                "in": "header",
                "name": "Authorization",
                "description": "`Api-Key KEY`, with a key from the admin.",
            },
            "ConversationToken": {"type": "http", "scheme": "bearer"},
        }
    },
}

# Storage

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url_config(env.str("DATABASE_URL"))
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "placard.sqlite3"}
}
_engine = DATABASES["default"].get("ENGINE")
if _engine == "django.db.backends.sqlite3":
    DATABASES["default"]["CONN_MAX_AGE"] = None  # opening one parses the whole schema
    DATABASES["default"]["OPTIONS"] = {
        # A transaction that starts as a reader fails at once when it later meets a writer.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
    }
elif _engine == "django.db.backends.postgresql":
    DATABASES["default"]["ENGINE"] = "config.postgresql"
    DATABASES["default"].setdefault("OPTIONS", {}).update(
        connect_timeout=3,
        keepalives_idle=10,
        keepalives_interval=2,
        tcp_user_timeout=10_000,
        # The pool's pauses between attempts double; starting over keeps them short in an outage.
        pool={"min_size": 2, "max_size": 16, "timeout": 3, "reconnect_timeout": 3},
    )
else:
    raise ValueError("DATABASE_URL must begin with postgres://, or be empty for SQLite.")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
# Of django-leaflet only the files are used: its Python side is for GeoDjango.
_leaflet: Any = find_spec("leaflet")
STATICFILES_DIRS = [ASSETS_DIR / "static", Path(_leaflet.origin).with_name("static")]
MEDIA_URL = "/media/"
MEDIA_ROOT = DATA_DIR / "uploads"

# Email

EMAIL_URL = env.str("EMAIL_URL", "")
vars().update(env.email_url_config(EMAIL_URL or "dummymail://"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("PLACARD_EMAIL_FROM", "") or "placard@localhost"

# Language

LANGUAGE_CODE = env.str("PLACARD_LANGUAGE", "en")
LANGUAGES = [("vi", "Tiếng Việt"), ("en", "English")]
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = env.str("PLACARD_TIME_ZONE", "Asia/Ho_Chi_Minh")
NUMBER_GROUPING = 3  # Django's Vietnamese formats name a separator, but no grouping

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "chat.logs.JsonFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "chat": {"level": env.str("PLACARD_LOG_LEVEL", "INFO").upper()},
    },
}
