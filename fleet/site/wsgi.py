import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fleet.site.settings")
_site = get_wsgi_application()

from fleet.hosting.chunked import with_measured_bodies  # noqa: E402 (it needs Django started)

application = with_measured_bodies(_site)

# This loads every view now, so that no visitor waits for it.
reverse("home")
