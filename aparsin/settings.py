"""All settings. docs/operating.md lists the environment variables that change them."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from csp.constants import NONCE, NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from aparsin.datafolder import open_folder, stored_secret_key

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSET_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = open_folder(
    Path(env.str("APARSIN_DATA_DIR", "") or platformdirs.user_data_dir("aparsin")).expanduser()
)

DEBUG = False
SECRET_KEY = env.str("APARSIN_SECRET_KEY", "") or stored_secret_key(DATA_DIR)

# Address

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
PUBLIC_URL = env.str("APARSIN_URL", "").rstrip("/")
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise ImproperlyConfigured("APARSIN_URL must look like https://example.org")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"

# Store

DATABASES: dict[str, dict[str, Any]]
if _database_url := env.str("DATABASE_URL", ""):
    if urlsplit(_database_url).scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql://")
    DATABASES = {"default": env.db_url_config(_database_url) | {"CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "aparsin.sqlite3",
            "OPTIONS": {
                # A reader that turns writer fails at once; an immediate one waits for its turn.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }
DATABASES["default"]["CONN_MAX_AGE"] = None
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

MEDIA_ROOT = DATA_DIR / "files"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "aparsin.web.static.VersionedStaticFiles"},
}

# Jobs

REDIS_URL = env.str("REDIS_URL", "")
if REDIS_URL and urlsplit(REDIS_URL).scheme not in ("redis", "rediss"):
    raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://")
if REDIS_URL:
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
    }

# Task name → (function, queue). Long work has its own queue, so that figures stay fresh.
JOB_TASKS = {
    "settle": ("annotation.queue.settling.settle_job", "quick"),
    "agreement": ("annotation.agreement.jobs.agreement_job", "quick"),
    "overview": ("annotation.overview.jobs.overview_job", "long"),
    "clip": ("annotation.audio.jobs.clip_job", "quick"),
    "voice-notes": ("annotation.audio.archives.archive_job", "long"),
    "import": ("annotation.importing.jobs.import_job", "long"),
    "check-texts": ("corpus.orthographies.report.check_texts_job", "long"),
    "withdraw": ("annotation.withdrawal.jobs.withdrawal_job", "long"),
    "release": ("annotation.releases.jobs.release_job", "long"),
}

# How long items stay reserved for someone who has stopped answering.
LEASE_MINUTES = env.float("APARSIN_LEASE_MINUTES", 30)

# Application

INSTALLED_APPS = [
    "aparsin",
    "aparsin.accounts",
    "aparsin.jobs",
    "corpus",
    "corpus.community",
    "corpus.orthographies",
    "annotation",
    "annotation.importing",
    "annotation.agreement",
    "annotation.overview",
    "annotation.releases",
    "annotation.offline",
    "annotation.withdrawal",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "aparsin.web.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "aparsin.web.middleware.keep_out_of_caches",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "aparsin.web.middleware.refuse_nul",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "annotation.offline.wiping.finish_wiping",
    "aparsin.web.middleware.SignInRequired",  # before CSRF: no cookies means signed out
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "aparsin.urls"
WSGI_APPLICATION = "aparsin.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "aparsin.web.tags",
                "corpus.tags",
                "annotation.audio.tags",
                "annotation.writing.tags",
            ],
        },
    }
]
FORM_RENDERER = "aparsin.web.forms.FormRenderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSET_DIR / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 30 * 24 * 3600  # safe, as each address carries a hash of the content

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "style-src": [SELF, NONCE],
        "img-src": [SELF, "data:"],
        "media-src": [SELF, "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
# Browsers ignore this header on plain HTTP, and complain of it in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PUBLIC_URL.startswith("https") else None

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fa", "فارسی")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "UTC"

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "aparsin.accounts.passwords.LongEnough"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 60 * 24 * 3600
ACCOUNT_ADAPTER = "aparsin.accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False  # "this address is taken" would tell a stranger who is a member
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
# By account and never by address: none may be stored, and a village shares one.
ACCOUNT_RATE_LIMITS = {
    "login": None,
    "login_failed": "10/5m/key",
    "signup": None,
    "reset_password": "5/m/key",
    "reset_password_from_key": None,
}

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
globals().update(env.email_url_config(env.str("EMAIL_URL", "") or "dummymail://"))
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", f"aparsin@{ALLOWED_HOSTS[-1]}")

# REST

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "aparsin.accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "aparsin.web.api.AnyAcceptHeader",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "aparsin.web.api.answer_refusals",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Aparsin",
    "DESCRIPTION": "Claim work, send answers, read agreement, and make and fetch releases.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"secrets": {"()": "aparsin.web.logs.HideSecretPaths"}},
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["secrets"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress": {"level": "ERROR"},
    },
}
