"""Settings, driven by the environment. None of it is required; see docs/reference/hosting.md."""

from importlib.resources import files
from operator import itemgetter
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django
import django_stubs_ext

from fleet.hosting import databases
from fleet.hosting import environment as env
from fleet.hosting.addresses import as_host
from fleet.hosting.assets import fingerprint

django_stubs_ext.monkeypatch()

_HERE = Path(__file__).resolve().parent
# A wheel carries templates, static files and docs inside the package; a checkout, at the top.
ASSETS = _HERE if (_HERE / "templates").is_dir() else _HERE.parent.parent
DATA = env.data_folder()
SECRET_KEY = env.secret_key(DATA)
DEBUG = env.choice("READYROOM_DEBUG", ("0", "1")) == "1"

SITE_URL = env.site_url()
LINK_ORIGIN = SITE_URL or env.text(env.SERVED_AT) or "http://localhost:8000"
_SITE_HOST = as_host(urlsplit(SITE_URL).hostname or "localhost")
_HTTPS = SITE_URL.startswith("https:")
ALLOWED_HOSTS = [_SITE_HOST, "localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += env.text("READYROOM_HOSTS").replace(",", " ").split()
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
TRUSTED_PROXIES = int(env.number("READYROOM_PROXIES", 1 if _HTTPS else 0))
if _HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Over plain HTTP, as in a club hall, browsers ignore this header and log an error.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

RATE_SCALE = env.number("READYROOM_RATE_SCALE", 1)
MAX_BODY_BYTES = 64 * 1024 * 1024

INSTALLED_APPS = [
    "battles",
    "fleet.accounts",
    "fleet.clubs.notices",
    "fleet.clubs.members",
    "fleet.clubs.chat",
    "fleet.collection.traits",
    "fleet.collection.factions",
    "fleet.collection.designs",
    "fleet.collection.pilots",
    "fleet.collection.army_lists",
    "fleet.collection.missions",
    "fleet.collection.fleets",
    "fleet.play.lab",
    "fleet.campaigns",
    "fleet.campaigns.formats.operation",
    "fleet.play.matches",
    "fleet.clubs",
    "fleet.cards",
    "fleet.exchange",
    "fleet.sharing",
    "fleet.hosting",
    "fleet.api",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django_tasks_db",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "fleet.hosting.gate.gate",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "fleet.hosting.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "fleet.hosting.gate.OutageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "fleet.site.direction.IsolateNamesMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "fleet.hosting.throttles.ThrottleMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "fleet.site.sessions.SignInAndReturnMiddleware",
    "fleet.site.sessions.FreshPagesMiddleware",
    "fleet.site.errors.BadInputMiddleware",
    "battles.once.OnceMiddleware",
]

ROOT_URLCONF = "fleet.site.urls"
WSGI_APPLICATION = "fleet.site.wsgi.application"
FORM_RENDERER = "fleet.site.rendering.FormRenderer"
_BUILTIN_TAGS = [
    "django.templatetags.static",
    "battles.templatetags.art",
    "battles.templatetags.once",
    "battles.templatetags.prose",
]
if django.VERSION < (6, 0):  # Later releases have tasks and template partials of their own.
    INSTALLED_APPS += ["django_tasks", "template_partials"]
    _BUILTIN_TAGS.append("template_partials.templatetags.partials")
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": _BUILTIN_TAGS,
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "fleet.site.rendering.games",
                "fleet.site.rendering.menu",
                "fleet.site.rendering.sign_up",
            ],
        },
    }
]

# Small fragments of pages, each keyed by all that it shows, so that none can go stale.
_CACHE = "dummy.DummyCache" if DEBUG else "locmem.LocMemCache"
CACHES = {"default": {"BACKEND": f"django.core.cache.backends.{_CACHE}"}}

DATABASES = {"default": databases.chosen(DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TASKS = {"default": env.backend("READYROOM_TASKS", "django_tasks_db.DatabaseBackend")}

MEDIA_ROOT = DATA / "uploads"
STORAGES = {
    "default": env.backend("READYROOM_STORAGE", "fleet.hosting.files.DurableStorage"),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

# `readyroom migrate` collects the files. Until it has, they are served from where they lie.
STATICFILES_DIRS = [ASSETS / "static", ("fonts", str(files("fontpkg_titillium_web") / "files"))]
COLLECTED_STATIC = DATA / "public" / "static" / fingerprint(ASSETS / "static")
if COLLECTED_STATIC.is_dir() and not DEBUG:
    STATIC_URL = f"/static/{COLLECTED_STATIC.name}/"
    STATIC_ROOT = COLLECTED_STATIC
    WHITENOISE_ROOT = DATA / "public"
    WHITENOISE_STATIC_PREFIX = "/static/"
    WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/[0-9a-f]{12}/"
else:
    STATIC_URL = "/static/"
    WHITENOISE_USE_FINDERS = True
    WHITENOISE_AUTOREFRESH = DEBUG

_MAILER: dict[str, Any] = {}
if _mail := env.mail_server():
    _user, _password = env.credentials(_mail)
    _ssl = _mail.scheme == "smtps"
    _MAILER = {
        "host": _mail.hostname,
        "port": _mail.port or (465 if _ssl else 587 if _user else 25),
        "username": _user,
        "password": _password,
        "use_ssl": _ssl,
        "use_tls": bool(_user) and not _ssl,
        "timeout": 10,
    }
_MAIL_BACKEND = f"django.core.mail.backends.{'smtp' if _mail else 'dummy'}.EmailBackend"
if django.VERSION >= (6, 1):
    MAILERS = {"default": {"BACKEND": _MAIL_BACKEND, "OPTIONS": _MAILER}}
    SILENCED_SYSTEM_CHECKS = [] if _mail else ["mail.E001"]  # A site may run without mail.
else:
    EMAIL_BACKEND = _MAIL_BACKEND
    if _mail:
        EMAIL_HOST, EMAIL_PORT, EMAIL_TIMEOUT = itemgetter("host", "port", "timeout")(_MAILER)
        EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = itemgetter("username", "password")(_MAILER)
        EMAIL_USE_SSL, EMAIL_USE_TLS = itemgetter("use_ssl", "use_tls")(_MAILER)
SENDS_MAIL = _mail is not None
DEFAULT_FROM_EMAIL = env.text("READYROOM_MAIL_FROM") or f"Ready Room <readyroom@{_SITE_HOST}>"
WEBHOOK_HOSTS = [
    origin.rstrip("/").lower()
    for origin in env.text("READYROOM_WEBHOOK_HOSTS").replace(",", " ").split()
]

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "fleet.hosting.session_store"
SESSION_COOKIE_AGE = 60 * 24 * 3600  # Clubs meet monthly.
SIGN_UP = env.choice("READYROOM_SIGNUP", ("open", "invite", "closed"))
ACCOUNT_ADAPTER = "fleet.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "change_password": "fleet.accounts.forms.PasswordForm",
    "login": "fleet.accounts.forms.SignInForm",
    "signup": "fleet.accounts.forms.SignUpForm",
}
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "none"
# Two accounts may give one address, since a refusal would reveal who has an account.
ACCOUNT_PREVENT_ENUMERATION = "strict"
# allauth counts in each process's cache. fleet.hosting.limits covers its pages for all at once.
ACCOUNT_RATE_LIMITS = False
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["fleet.api.plumbing.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["fleet.api.plumbing.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "fleet.api.plumbing.Pagination",
    "DEFAULT_SCHEMA_CLASS": "fleet.api.schema.AutoSchema",
    "EXCEPTION_HANDLER": "fleet.api.plumbing.handle_error",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Ready Room",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "POSTPROCESSING_HOOKS": ["fleet.api.schema.add_game_schemas"],
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = env.time_zone("READYROOM_TIME_ZONE")
USE_TZ = True
# The site is in English only, and looking up the language costs every link and number a little.
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "django.tasks": {"level": "WARNING"}},
}
