"""One set of settings for every way of running the site. docs/hosting.md lists the variables."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import environ

from config import environment

django_stubs_ext.monkeypatch()
environment.check_names()
env = environ.Env()

RULESETS = [
    "apps.aglaia_crafting",
    "apps.elemental_oblivion",
    "apps.crm_domains",
    "apps.fairy_flows",
    "apps.open_table",
    *environment.more_rulesets(),
]
# What every game has, whatever its ruleset. Each has `moves` and `urls`.
FEATURES = ["apps.threads", "apps.seating", "apps.running", "apps.hosting"]

# A wheel has templates, static files and the manual inside this package; a checkout, beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False

# The address

_public = environment.public_url()
IS_PUBLIC = _public is not None
SITE_URL = _public.geturl() if _public else f"http://127.0.0.1:{environment.port(None)}"
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if _public and _public.hostname:
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)
CSRF_TRUSTED_ORIGINS = [SITE_URL]
_https = SITE_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_HSTS_SECONDS = 60 * 60 * 24 * 365 if _https else 0
# These ask for HSTS on every name under this one, where the host may run other sites without TLS.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
ALLAUTH_TRUSTED_PROXY_COUNT = environment.proxies(_public)
DISCORD_APP = environment.discord_app()
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    # Browsers hold a form's redirect to this too, and signing in with Discord is one.
    f"form-action 'self'{' https://discord.com' * bool(DISCORD_APP)}; frame-ancestors 'none'"
)
SESSION_COOKIE_AGE = 60 * 60 * 24 * 90  # a season can be a month between visits
CSRF_FAILURE_VIEW = "apps.home.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024  # of what is typed
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # a page of a sheet, or a full desk, has thousands
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # an import takes 250, and says so
LARGEST_REQUEST = 40 * 1024 * 1024  # with its files

# Django

INSTALLED_APPS = [
    "apps.accounts",
    "apps.games",
    "apps.notices",
    "apps.wiki",
    "apps.posts",
    "apps.turns",
    *FEATURES,
    "apps.importing",
    *RULESETS,
    "apps.home",
    "apps.api",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    *["allauth.socialaccount.providers.discord"] * bool(DISCORD_APP),
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.compression.Compression",
    "config.assets.Files",
    "config.policy.content_security_policy",
    "config.policy.largest_request",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "apps.accounts.requests.confirm_forms",
    "apps.threads.other_prose.clear_sent_drafts",
    "apps.accounts.zones.in_the_readers_zone",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "apps.home.context.site",
            ],
            "builtins": [
                "apps.pages.templatetags.pages",
                "apps.threads.templatetags.threads",
                "apps.wiki.templatetags.wiki",
                "django.templatetags.static",
            ],
        },
    }
]
FORM_RENDERER = "apps.accounts.fields.FormRenderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("manual", ASSETS_DIR / "docs" / "pictures")]
STATIC_ROOT = environment.setting("TURNHALL_STATIC_DIR") or None
WHITENOISE_USE_FINDERS = STATIC_ROOT is None
_built = "whitenoise.storage.CompressedManifestStaticFilesStorage"  # by `collectstatic`
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": _built if STATIC_ROOT else "config.assets.Versioned"},
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "uvicorn": {"level": "ERROR"},  # it warns of every malformed request
    },
}

# The database and the broker

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3"}
_database["NAME"] = DATA_DIR / "turnhall.sqlite3"
_EXAMPLE = "postgres://user:password@host/name"
if _url := environment.address("DATABASE_URL", _EXAMPLE, "postgres", "postgresql", "sqlite"):
    _database = env.db_url_config(_url)
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    # SQLite ignores row locks: IMMEDIATE makes each transaction take the one write lock instead.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
    # Behind PgBouncer, the next statement may go to a connection that does not have the cursor.
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
DATABASES = {"default": _database | {"CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}}

REDIS_URL = environment.address("REDIS_URL", "redis://host:6379/0", "redis", "rediss")
CACHES: dict[str, dict[str, Any]]
if REDIS_URL:  # the counts behind rate limits, shared by every web process
    _patience = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5}
    CACHES = {
        "default": {
            "BACKEND": "config.cache.SharedCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": _patience,
        }
    }
else:
    # On PostgreSQL there are several web processes, so the counts are kept in a table.
    _place = "locmem.LocMemCache" if "sqlite" in _database["ENGINE"] else "db.DatabaseCache"
    CACHES = {
        "default": {
            "BACKEND": f"django.core.cache.backends.{_place}",
            "LOCATION": "turnhall_limits",
            "TIMEOUT": 60 * 60,  # the longest limit's. Counting in a table sets it anew
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
CACHES["template_fragments"] = {  # each process keeps its own, for `{% cache %}`
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "fragments",
}

# Mail waits in the outbox table, and a worker hands it to the real backend.

_EXAMPLE = "smtp+tls://user:password@host:587"
_url = environment.address("EMAIL_URL", _EXAMPLE, "smtp", "smtp+tls", "smtp+ssl")
HAS_MAIL_SERVER = bool(_url)
_mail = env.email_url_config(_url or "consolemail://")
EMAIL_BACKEND = "apps.notices.outbox.OutboxBackend"
DELIVERY_BACKEND = f"apps.notices.backends.{'Smtp' if HAS_MAIL_SERVER else 'Console'}"
EMAIL_HOST = _mail["EMAIL_HOST"]
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
if EMAIL_HOST_PASSWORD and not EMAIL_USE_SSL:  # a password never goes in clear
    EMAIL_USE_TLS = True
EMAIL_TIMEOUT = 60
DEFAULT_FROM_EMAIL = environment.sender(_public)
MESSAGE_ID_HOST = environment.host_in_mail(_public)

DISCORD_WEBHOOKS = "https://discord.com/api/v10/webhooks/"
# A subscription names the address that the site will post to, so only these are taken.
PUSH_SERVICES = (
    r"https://(?:fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.(?:push\.apple|notify\.windows)\.com)"
)

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "front"
ACCOUNT_ADAPTER = "apps.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"signup": "apps.accounts.signup.SignupForm"}
ACCOUNT_SIGNUP_FORM_CLASS = "apps.accounts.forms.SignupExtras"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_USERNAME_VALIDATORS = "apps.accounts.models.USERNAME_VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if HAS_MAIL_SERVER else "none"
ACCOUNT_PREVENT_ENUMERATION = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Turnhall] "
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_REQUIRED = ACCOUNT_EMAIL_NOTIFICATIONS = True
# A club can share one network, so each limit on one is well above what an evening takes.
ACCOUNT_RATE_LIMITS = {
    "login": "60/m/ip",
    "login_failed": "5/5m/key",
    "signup": "60/m/ip",
    "signed_up": "30/h/ip",
    "reset_password": "60/m/ip,5/m/key",
    "reset_password_from_key": "60/m/ip",
    "manage_email": "10/m/user,30/h/user",
}
# Discord is asked for no mail address, so none can lead to someone else's account.
SOCIALACCOUNT_PROVIDERS = (
    {"discord": {"APPS": [DISCORD_APP], "SCOPE": ["identify"]}} if DISCORD_APP else {}
)
SOCIALACCOUNT_ADAPTER = "apps.accounts.adapter.DiscordAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_FORMS = {"signup": "apps.accounts.signup.DiscordSignupForm"}
MFA_TOTP_ISSUER = "Turnhall"
MFA_TOTP_TOLERANCE = 1  # a phone's clock can be half a minute out
# Or nobody with two-factor could change their address. An unproven one reserves nothing here.
MFA_ALLOW_UNVERIFIED_EMAIL = True
