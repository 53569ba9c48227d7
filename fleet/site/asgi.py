"""What `readyroom serve` runs: the WSGI application, behind the front that shares it out."""

from fleet.site import wsgi  # First, since it starts Django.

# isort: split
from fleet.hosting.front.application import Front

application = Front(wsgi.application)
