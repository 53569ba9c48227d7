from django.contrib import admin

from battles.admin import OwnedAdmin
from fleet.collection.pilots.models import Pilot

admin.site.register(Pilot, OwnedAdmin)
